/** Rules that run only where a job names them. The engine turns a match into the entry's decision. */
@NullMarked
package org.harrow.rules.named;

import org.jspecify.annotations.NullMarked;
