/** Servers and pages that are made to exhaust a crawler, for the tests and the benchmark alike. */
@NullMarked
package org.harrow.itest.hostile;

import org.jspecify.annotations.NullMarked;
