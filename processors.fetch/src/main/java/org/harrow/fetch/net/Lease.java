package org.harrow.fetch.net;

import java.time.Duration;
import java.time.Instant;

/**
 * A connection and its address's slot, held for one request.
 *
 * @param reused whether the connection has served before, and so may have been closed by the server since
 * @param start when the fetch began, which leaves out the wait for the slot
 */
public record Lease(
        Connection connection, Transfer transfer, boolean reused, Instant start, long startNanos, Ending ending) {
    /** What becomes of the connection. */
    public interface Ending {
        void end(boolean reusable);
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Call it once, whatever happens. */
    public void end(boolean reusable) {
        ending.end(reusable);
    }
}
