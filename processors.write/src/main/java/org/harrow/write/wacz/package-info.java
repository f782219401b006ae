/** Packs a launch as a WACZ. */
@NullMarked
package org.harrow.write.wacz;

import org.jspecify.annotations.NullMarked;
