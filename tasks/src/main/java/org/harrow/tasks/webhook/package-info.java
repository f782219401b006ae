/** Tells another program when a job ends or stalls. Start at {@link Webhook}. */
@NullMarked
package org.harrow.tasks.webhook;

import org.jspecify.annotations.NullMarked;
