package org.harrow.cluster.worker;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.harrow.api.settings.Quantities;
import org.harrow.api.spi.CrawlShare;

/**
 * The time for which this worker is sure that nobody else has its hosts. The group gives them away no sooner than a
 * session after its last word from the worker: after half of that no request begins, and those in flight are cut. Any
 * thread may use it.
 */
final class Lease {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

    private final Membership member;
    private volatile long expiresAt;

    /** A request that was cut short leaves no gap in the frontier. */
    private volatile long restedAt = System.nanoTime();

    /** For the watching thread. */
    private boolean lapsed;

    Lease(Membership member) {
        this.member = member;
        renew(System.nanoTime());
    }

    /** {@code askedAt} is when the request was sent that the brokers have now answered. */
    void renew(long askedAt) {
        expiresAt = askedAt + member.session().toNanos() / 2;
    }

    boolean isHeld() {
        return System.nanoTime() - expiresAt < 0;
    }

    boolean allowsFetching() {
        return isHeld() && System.nanoTime() - restedAt >= 0;
    }

    /** Holds the crawl while the lease has lapsed. On a thread of its own, since the others may be waiting for Kafka. */
    void watch() {
        CrawlShare share = member.share();
        if (lapsed == isHeld()) {
            lapsed = !lapsed;
            share.hold(
                    lapsed
                            ? "no word from Kafka for "
                                    + Quantities.formatDuration(member.session().dividedBy(2))
                                    + "; the crawl goes on when it answers"
                            : "");
        }
        if (lapsed) {
            CrawlShare.Standing standing = share.standing();
            if (standing.progress().inFlight() > 0) {
                restedAt = System.nanoTime()
                        + standing.limits().longestGap().plus(WATCH_INTERVAL).toNanos();
                share.recall(_ -> true, Duration.ZERO);
            }
        }
        LockSupport.parkNanos(WATCH_INTERVAL.toNanos());
    }
}
