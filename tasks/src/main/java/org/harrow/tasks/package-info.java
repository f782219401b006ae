/** Scheduled tasks under {@code harrow serve}: which there are, and their commands. Start at {@link TaskService}. */
@NullMarked
package org.harrow.tasks;

import org.jspecify.annotations.NullMarked;
