/** Kills a crawl again and again, and compares what it leaves with an undisturbed one. Tests and the benchmark share it. */
@NullMarked
package org.harrow.itest.crash;

import org.jspecify.annotations.NullMarked;
