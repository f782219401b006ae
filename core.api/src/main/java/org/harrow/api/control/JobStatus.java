package org.harrow.api.control;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A job at one moment. Immutable.
 *
 * @param detail why the job holds or what error ended it; else ""
 * @param launchDirectory of the current or the latest launch
 * @param troubles for the summary, once the crawl has ended: the commonest causes of failure and the parked hosts
 */
public record JobStatus(
        JobState state,
        String detail,
        Optional<EndReason> endReason,
        boolean profile,
        int launchCount,
        Optional<Instant> lastLaunch,
        Optional<Path> launchDirectory,
        Progress progress,
        List<String> troubles,
        boolean incomplete) {

    /** What {@code harrow crawl} exits with; 3 if the crawl is {@code incomplete}: hosts parked or most seeds missed. */
    public int exitCode() {
        return switch (endReason.orElse(EndReason.ERROR)) {
            case ERROR -> 1;
            case STOPPED -> 130;
            case EXHAUSTED, PAGE_LIMIT, BYTE_LIMIT, TIME_LIMIT -> incomplete ? 3 : 0;
        };
    }
}
