/** Adds captures to a finished launch. */
@NullMarked
package org.harrow.write.patch;

import org.jspecify.annotations.NullMarked;
