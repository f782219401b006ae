package org.harrow.engine.chain;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.CrawlState;

/** What the chains need from the crawl that they run in. Called from any thread. */
public interface ChainHost {
    String jobName();

    Path jobDirectory();

    Path launchDirectory();

    CrawlState state();

    Counters counters();

    /** A sink that refuses more once {@code open} turns false. */
    SeedSink seedSink(BooleanSupplier open);

    Optional<Seed> seed(WebUrl url);

    /** The object of that type that the engine shares with its own processors. */
    <T> Optional<T> enginePart(Class<T> type);

    void alert(String message);

    /** Keeps the stack trace of a service's failure. */
    void logFailure(String message, Throwable failure);

    void logChange(String change);

    /**
     * New chains are in place.
     *
     * @param hold why the job cannot go on, or ""
     */
    void chainsChanged(Chains chains, String hold);
}
