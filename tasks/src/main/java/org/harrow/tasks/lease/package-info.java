/** Runs each occurrence once, under a lease, with db-scheduler. Start at {@link LeasedScheduler}. */
@NullMarked
package org.harrow.tasks.lease;

import org.jspecify.annotations.NullMarked;
