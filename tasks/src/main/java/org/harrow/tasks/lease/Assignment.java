package org.harrow.tasks.lease;

import org.harrow.api.task.Schedule;
import org.harrow.api.task.Task;

/**
 * A task as this container is to run it. Immutable.
 *
 * @param local whether it has a record for each container
 * @param outlivesLease whether it goes on when its lease cannot be renewed, as a crawl does
 */
public record Assignment(String name, Task task, Schedule schedule, boolean local, boolean outlivesLease) {
    public Assignment on(Schedule other) {
        return new Assignment(name, task, other, local, outlivesLease);
    }
}
