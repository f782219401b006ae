package org.harrow.api.control;

import java.time.Duration;

/**
 * A launch's totals, over all the runs that continued it. Immutable.
 *
 * @param fetched URIs that got a response, whatever its status
 * @param httpErrors those of them with a status of 400 or more, prerequisites and guesses aside
 * @param pages captured pages, as page limits count them
 * @param duplicateBytes payload bytes that revisit records saved
 * @param elapsed time spent crawling; pauses do not count
 */
public record Progress(
        long queued,
        long inFlight,
        long fetched,
        long httpErrors,
        long failed,
        long disregarded,
        long pages,
        long bytes,
        long duplicateBytes,
        long seeds,
        long seedsCaptured,
        boolean loadingSeeds,
        long parkedHosts,
        long alerts,
        Duration elapsed) {

    public static final Progress NONE = new Progress(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, 0, 0, Duration.ZERO);

    public long done() {
        return fetched + failed + disregarded;
    }
}
