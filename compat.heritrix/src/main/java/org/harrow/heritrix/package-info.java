/** Runs and imports Heritrix's job files. */
@NullMarked
package org.harrow.heritrix;

import org.jspecify.annotations.NullMarked;
