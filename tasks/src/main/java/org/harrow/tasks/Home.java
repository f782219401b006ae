package org.harrow.tasks;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.harrow.tasks.lease.Holder;

/**
 * What stays the same for the tasks while the container serves its jobs.
 *
 * @param operator prints a line on the container's console
 */
record Home(Path jobsDirectory, Holder holder, ClassLoader drivers, Consumer<String> operator) {
    /** For the embedded database and the webhook's queue. */
    Path folder() {
        return jobsDirectory.resolve(".container", "tasks");
    }
}
