/** Background work that repeats. */
@NullMarked
package org.harrow.tasks.rounds;

import org.jspecify.annotations.NullMarked;
