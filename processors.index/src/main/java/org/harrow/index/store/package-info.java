/** What an index holds, and where. */
@NullMarked
package org.harrow.index.store;

import org.jspecify.annotations.NullMarked;
