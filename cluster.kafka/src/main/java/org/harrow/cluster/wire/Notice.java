package org.harrow.cluster.wire;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Progress;

/** A message of the control topic, which keeps the last one of each {@link #key}. Immutable. */
public sealed interface Notice {
    String key();

    /**
     * What all workers must agree on. The first in the topic holds, until one that {@code replaces} it.
     *
     * @param crawl tells this crawl from an earlier one of the same name
     */
    record Terms(String crawl, int partitions, Map<String, String> scope, boolean replaces) implements Notice {
        @Override
        public String key() {
            return "terms " + crawl + " " + replaces;
        }
    }

    /** The operator has paused or resumed the crawl. */
    record Pause(boolean paused) implements Notice {
        @Override
        public String key() {
            return "pause";
        }
    }

    /** The operator has excluded a pattern from the crawl, or taken that back. */
    record Exclusion(String pattern, boolean inForce) implements Notice {
        @Override
        public String key() {
            return "exclusion " + pattern;
        }
    }

    /** The workers that are running are to end. */
    record End(EndReason reason) implements Notice {
        @Override
        public String key() {
            return "end";
        }
    }

    /**
     * Where a worker stands.
     *
     * @param maxPages its limits.max-pages
     */
    record Report(String worker, Activity activity, Totals totals, long maxPages, List<Claim> claims)
            implements Notice {
        @Override
        public String key() {
            return "worker " + worker;
        }
    }

    /** What a worker is doing. */
    enum Activity {
        BUSY,
        /** It has done and sent all that follows from the links up to its claims' offsets. */
        IDLE,
        LEFT
    }

    /**
     * What one worker has done in its launch.
     *
     * @param elapsedMillis how long the whole crawl has run, as far as this worker knows
     */
    record Totals(long queued, long fetched, long failed, long pages, long bytes, long elapsedMillis) {
        public static Totals of(Progress progress, Duration elapsed) {
            return new Totals(
                    progress.queued(),
                    progress.fetched(),
                    progress.failed(),
                    progress.pages(),
                    progress.bytes(),
                    elapsed.toMillis());
        }
    }

    /**
     * A partition that a worker has been given.
     *
     * @param offset of the first message of links that its frontier does not hold yet
     * @param active whether it has rebuilt the partition and may fetch from its hosts
     * @param hosts how many of those have work
     */
    record Claim(int partition, long offset, boolean active, int hosts) {}
}
