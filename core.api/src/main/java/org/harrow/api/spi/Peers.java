package org.harrow.api.spi;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The other workers of a shared crawl, as the engine sees them. Once a service has {@linkplain CrawlShare#join joined},
 * no link or seed goes straight to the frontier: it is told here, and queued by the worker that hears it.
 */
@ConsumerType
public interface Peers {
    /** This worker's name, which no other has. It becomes part of file names. */
    String worker();

    /** Whether a request may begin at this instant. Called from any thread, and must not block. */
    boolean mayFetch();

    /** Whether this worker fetches from the host with that {@code Surt.queueKey}. Must not block. */
    boolean owns(String queueKey);

    /**
     * Takes news for the others, from any thread. What it writes to a {@code Store} is committed with the cause of the
     * news; it must not wait for the network. A page's links are told before the page is told as done.
     */
    void tell(List<News> news);

    /**
     * Excludes a pattern on every worker, and returns when it has come back here by {@link CrawlShare#exclude}.
     *
     * @throws RefusedException if that takes too long
     */
    void exclude(String pattern);

    /** The crawl is ready for news. */
    void begin();

    /**
     * The last visit is stored and committed; this is the time to pass on what is left. Not called after a failure.
     *
     * @param everywhere whether the operator has stopped the crawl, and not only this worker
     */
    void finish(boolean everywhere);
}
