/** Turns Heritrix's beans into Harrow's settings. */
@NullMarked
package org.harrow.heritrix.translate;

import org.jspecify.annotations.NullMarked;
