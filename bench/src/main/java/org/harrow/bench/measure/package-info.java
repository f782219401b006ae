/** Runs processes, measures them, and prints the figures. */
@NullMarked
package org.harrow.bench.measure;

import org.jspecify.annotations.NullMarked;
