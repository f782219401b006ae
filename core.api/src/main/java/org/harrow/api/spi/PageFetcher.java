package org.harrow.api.spi;

import java.util.Optional;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Fetches what a page needs now, past the queues and their gaps. Each request passes the scope's rules, the
 * preconditions and the disposition chain, and is committed no later than the page. Any thread may use it.
 */
@ProviderType
public interface PageFetcher {
    /** The fetcher of a visit at {@link Stage#RENDER}. When that stage ends, its unfinished fetches are cut short. */
    static PageFetcher of(Visit page) {
        return page.memo(PageFetcher.class, () -> {
            throw new IllegalStateException("only a processor of the stage RENDER can fetch for a page");
        });
    }

    /** Prepares one request; {@code candidate} descends from the page. */
    Fetch prepare(Candidate candidate, PageRequest request);

    /** One request. Closing it frees the response's bodies. */
    @ProviderType
    interface Fetch extends AutoCloseable {
        /**
         * The response, from the launch's archive if a GET has been stored there already. Empty if the request was
         * refused, failed or was cut short. Nothing is logged of such a GET: give it to the page as an outlink, so that
         * the frontier tries it with its usual patience and accounts for it.
         */
        Optional<Capture> run();

        @Override
        void close();
    }
}
