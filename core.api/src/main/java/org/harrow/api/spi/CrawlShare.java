package org.harrow.api.spi;

import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Progress;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One worker's part of a crawl that several share. Politeness, priorities, budgets and deduplication remain its
 * frontier's; the service that joins decides which hosts are its own, and when the crawl is over. Any thread may call it.
 */
@ProviderType
public interface CrawlShare {
    /**
     * Call it in {@code start}. From then on the launch cannot run without peers, nor end by being exhausted.
     *
     * @throws RefusedException if the launch has been crawling alone
     */
    void join(Peers peers);

    /** The settings that decide what is in scope and what is a repeat, where they are not at their defaults; as text. */
    SortedMap<String, String> scopeSettings();

    /** Adds these patterns to {@code scope.exclude}, in place of those of the last call. They are not stored. */
    void exclude(List<String> patterns);

    /** The queue keys of the hosts that are being fetched from, or will be shortly. Their number is bounded. */
    List<String> activeHosts();

    /** Takes news into the scope and the frontier, and commits what {@code with} writes to a {@code Store} with it. */
    void hear(List<? extends News> news, Runnable with);

    /** Runs the task so that no commit splits its writes. */
    void atomically(Runnable task);

    /**
     * Makes everything so far durable.
     *
     * @return whether every link of the pages that were done before the call has been judged, and so told
     */
    boolean commit();

    /** Returns when no visit to these hosts is under way. Fetches that outlast {@code patience} are cut and requeued. */
    void recall(Predicate<String> queueKeys, Duration patience);

    /** Takes the queued URIs of these hosts out of the frontier, as if they had never been found. */
    void forget(Predicate<String> queueKeys);

    /** Looks again at the queues that were held, after {@link Peers#owns} or the page allowance has grown. */
    void release();

    /** Lets this worker capture so many pages in the whole launch, at most. */
    void allowPages(long pages);

    /** Holds the crawl and says why, or lifts the hold if the reason is "". */
    void hold(String reason);

    void setPaused(boolean paused);

    /** Ends this worker's crawl, once the fetches in flight are stored. */
    void end(EndReason reason);

    /** Ends it at once, with an error. */
    void fail(Throwable cause);

    Standing standing();

    /**
     * Where this worker stands.
     *
     * @param idle whether it will tell nothing more unless it hears something, or the operator acts
     * @param paused by the operator
     */
    record Standing(Progress progress, boolean idle, boolean paused, Limits limits) {}

    /**
     * This worker's limits for the crawl, where 0 is none.
     *
     * @param longestGap the most that politeness asks for after a request, unless a sheet or the host asks for more
     */
    record Limits(long pages, long bytes, Duration time, Duration longestGap, int connections) {}
}
