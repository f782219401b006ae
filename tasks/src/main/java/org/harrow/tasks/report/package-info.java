/** How runs and failures are put into words. */
@NullMarked
package org.harrow.tasks.report;

import org.jspecify.annotations.NullMarked;
