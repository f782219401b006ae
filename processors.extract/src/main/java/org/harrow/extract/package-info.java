/** What all extractors share: the list that they fill, their limits, and what a body is. */
@NullMarked
package org.harrow.extract;

import org.jspecify.annotations.NullMarked;
