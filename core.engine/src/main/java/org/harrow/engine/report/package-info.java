/** Logs, counters and reports. */
@NullMarked
package org.harrow.engine.report;

import org.jspecify.annotations.NullMarked;
