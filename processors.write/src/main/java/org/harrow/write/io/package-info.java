/** Sorting, JSON and files, in bounded memory. */
@NullMarked
package org.harrow.write.io;

import org.jspecify.annotations.NullMarked;
