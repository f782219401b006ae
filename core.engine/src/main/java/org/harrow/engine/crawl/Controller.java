package org.harrow.engine.crawl;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.JobState;
import org.harrow.engine.report.Tally;

/**
 * The switches of a running crawl, and the state that follows from them. The crawl's clock runs only while it is neither
 * paused nor held. Any thread may call it.
 */
final class Controller {
    /** What can hold a crawl without the operator asking. */
    enum Hold {
        MISSING_SERVICE,
        DISK,
        WRITING,
        PEERS,
        /** The frontier goes on trying, slowly. */
        NETWORK
    }

    private final CrawlParts parts;
    private final Consumer<JobState> states;
    private final Semaphore wakeups = new Semaphore(0);
    private final Map<Hold, String> holds = new EnumMap<>(Hold.class);
    private boolean paused;
    private boolean empty;
    private Optional<EndReason> reason = Optional.empty();
    private Optional<Throwable> failure = Optional.empty();
    private long cutAtNanos = Long.MAX_VALUE;
    private JobState published = JobState.PREPARING;
    private long clockNanos = System.nanoTime();

    Controller(CrawlParts parts, boolean paused, Consumer<JobState> states) {
        this.parts = parts;
        this.paused = paused;
        this.states = states;
    }

    synchronized void setPaused(boolean wanted) {
        change(() -> paused = wanted);
    }

    synchronized boolean isPaused() {
        return paused;
    }

    synchronized void setEmpty(boolean nothingLeft) {
        if (empty != nothingLeft) {
            change(() -> empty = nothingLeft);
        }
    }

    /** Holds the crawl for that reason, or lifts the hold if the reason is "". */
    synchronized void hold(Hold kind, String why) {
        if (why.equals(holds.getOrDefault(kind, ""))) {
            return;
        }
        if (!why.isEmpty()) {
            parts.alerts().raise("the crawl holds: " + why);
        }
        change(() -> holds.compute(kind, (_, _) -> why.isEmpty() ? null : why));
    }

    /** The first reason stands. Fetches that are still in flight after {@code patience} are cut short. */
    synchronized void end(EndReason why, Optional<Duration> patience) {
        change(() -> {
            reason = reason.or(() -> Optional.of(why));
            patience.ifPresent(wait -> cutAtNanos = Math.min(cutAtNanos, System.nanoTime() + wait.toNanos()));
        });
    }

    /** Ends the crawl at once. What is not committed is dropped. */
    synchronized void fail(Throwable cause) {
        failure = failure.or(() -> Optional.of(cause));
        cutAtNanos = Math.min(cutAtNanos, System.nanoTime());
        wake();
    }

    synchronized Optional<EndReason> reason() {
        return reason;
    }

    synchronized Optional<Throwable> failure() {
        return failure;
    }

    synchronized boolean isEnding() {
        return reason.isPresent() || failure.isPresent();
    }

    /** How long ago the fetches in flight were due to be cut short; negative if they are not yet. */
    synchronized Duration sinceCut() {
        return cutAtNanos == Long.MAX_VALUE ? Duration.ofDays(-1) : Duration.ofNanos(System.nanoTime() - cutAtNanos);
    }

    synchronized boolean mayDispatch() {
        return !paused && !isEnding() && (holds.isEmpty() || holds.keySet().equals(Set.of(Hold.NETWORK)));
    }

    synchronized String holdReason() {
        return String.join("; ", holds.values());
    }

    /** Brings the clock and the listeners up to date, and returns the state. */
    synchronized JobState update() {
        long millis = (System.nanoTime() - clockNanos) / 1_000_000;
        clockNanos += millis * 1_000_000;
        if (published == JobState.RUNNING || published == JobState.EMPTY) {
            parts.tally().add(Tally.Total.ELAPSED_MILLIS, millis);
        }
        JobState state = state();
        if (state != published) {
            published = state;
            states.accept(state);
        }
        return state;
    }

    void wake() {
        if (wakeups.availablePermits() == 0) {
            wakeups.release();
        }
    }

    /** For the dispatcher: waits for {@link #wake}, at most so long. */
    void await(long millis) {
        try {
            var _ = wakeups.tryAcquire(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            fail(e);
        }
    }

    /** For the dispatcher: waits for {@link #wake}. */
    void awaitWake() {
        wakeups.acquireUninterruptibly();
    }

    private JobState state() {
        if (reason.isPresent()) {
            return JobState.STOPPING;
        } else if (!holds.isEmpty()) {
            // Responses may be waiting for the missing service, so a hold does not wait for them.
            return JobState.PAUSED;
        } else if (paused) {
            return parts.dispenser().inFlight() > 0 ? JobState.PAUSING : JobState.PAUSED;
        }
        return empty ? JobState.EMPTY : JobState.RUNNING;
    }

    private void change(Runnable change) {
        change.run();
        if (published != JobState.PREPARING) {
            update();
        }
        wake();
    }
}
