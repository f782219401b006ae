/** Full-text search: the job's service and the commands. No class of Lucene is loaded until an index is used. */
@NullMarked
package org.harrow.index;

import org.jspecify.annotations.NullMarked;
