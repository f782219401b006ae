/** What the standard rules share. */
@NullMarked
package org.harrow.rules;

import org.jspecify.annotations.NullMarked;
