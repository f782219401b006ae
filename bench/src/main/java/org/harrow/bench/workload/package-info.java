/** What is measured, and what is checked. */
@NullMarked
package org.harrow.bench.workload;

import org.jspecify.annotations.NullMarked;
