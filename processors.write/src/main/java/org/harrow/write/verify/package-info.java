/** Checks records, checksums, and that log, index and WARCs agree. */
@NullMarked
package org.harrow.write.verify;

import org.jspecify.annotations.NullMarked;
