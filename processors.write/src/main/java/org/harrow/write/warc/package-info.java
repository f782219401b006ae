/** Writes captures to WARC files. */
@NullMarked
package org.harrow.write.warc;

import org.jspecify.annotations.NullMarked;
