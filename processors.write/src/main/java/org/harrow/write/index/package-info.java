/** A launch's index and manifest, and what else can be read from its folder. */
@NullMarked
package org.harrow.write.index;

import org.jspecify.annotations.NullMarked;
