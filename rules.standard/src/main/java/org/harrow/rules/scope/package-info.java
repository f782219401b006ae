/** The default scope: the rules that every job takes without naming them. */
@NullMarked
package org.harrow.rules.scope;

import org.jspecify.annotations.NullMarked;
