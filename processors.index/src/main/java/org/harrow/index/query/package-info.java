/** From what is typed to hits with snippets. */
@NullMarked
package org.harrow.index.query;

import org.jspecify.annotations.NullMarked;
