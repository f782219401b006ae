/** Harrow and its peers, and what they captured. */
@NullMarked
package org.harrow.bench.crawler;

import org.jspecify.annotations.NullMarked;
