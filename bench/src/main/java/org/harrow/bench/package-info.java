/** The benchmark's command line. bench/README.md describes the methods. */
@NullMarked
package org.harrow.bench;

import org.jspecify.annotations.NullMarked;
