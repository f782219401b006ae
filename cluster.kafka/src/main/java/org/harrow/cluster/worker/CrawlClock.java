package org.harrow.cluster.worker;

import java.time.Duration;
import org.harrow.cluster.broker.Roster;

/** How long the crawl has run: a worker counts on from where the others had got to. For the worker's main thread. */
final class CrawlClock {
    private final Roster roster;
    private Duration headStart = Duration.ZERO;

    CrawlClock(Roster roster) {
        this.roster = roster;
    }

    /** {@code own} is how long this worker's launch has run. */
    Duration elapsed(Duration own) {
        Duration behind = roster.elapsed().minus(own);
        headStart = behind.compareTo(headStart) > 0 ? behind : headStart;
        return own.plus(headStart);
    }
}
