package org.harrow.api.task;

import java.io.IOException;
import java.time.Instant;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Work that {@code harrow serve} does on a schedule. Register it as a service. Of the containers that share a database
 * and have a task of this name, one runs each occurrence, and none starts the next before that has ended.
 */
@ConsumerType
public interface Task {
    /** Lowercase words and dashes. Of two services with one name, the one from the higher bundle version runs. */
    String name();

    /** When it runs, unless the operator says otherwise. Asked once, when the service arrives. */
    Schedule schedule();

    /** Whether each container runs every occurrence for itself, as work on its own files needs. */
    default boolean inEveryContainer() {
        return false;
    }

    /**
     * Does the work, on a thread of its own. The thread is interrupted when the container stops, the service leaves or the
     * lease is lost. The occurrence is then run again, as it is after a crash.
     *
     * @return one line for the operator. It is stored and shown, as an exception's message is, so it must hold no secret.
     */
    String run(Occurrence occurrence) throws IOException, InterruptedException;

    /**
     * One time at which a task is to run. Immutable.
     *
     * @param due the same in every attempt; after downtime, the first of the times that were missed
     * @param takenOver whether an earlier attempt was cut short, so that some of the work may be done
     */
    record Occurrence(Instant due, boolean takenOver) {}
}
