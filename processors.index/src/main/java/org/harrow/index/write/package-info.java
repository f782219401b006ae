/** Brings an index up to date with the WARCs. */
@NullMarked
package org.harrow.index.write;

import org.jspecify.annotations.NullMarked;
