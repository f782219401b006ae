package org.harrow.api.spi;

import java.time.Duration;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;

/** What one worker of a shared crawl tells the others. Hearing a piece twice does no harm. Immutable. */
public sealed interface News {
    /** For the worker that owns the URL's host. */
    sealed interface OfHost extends News {
        WebUrl url();
    }

    /** For every worker, since all judge links by one scope. */
    sealed interface OfScope extends News {}

    /** A URI that has passed the candidate chain, or a seed, to be queued unless it has been seen. */
    record Found(Candidate candidate) implements OfHost {
        @Override
        public WebUrl url() {
            return candidate.url();
        }
    }

    /**
     * A URI has its final outcome.
     *
     * @param captured whether a response was stored
     * @param page whether budgets count it
     * @param gap how long its host is to be left alone, if that exceeds {@code Limits.longestGap}; else zero
     */
    record Done(Candidate candidate, boolean captured, boolean page, Duration gap) implements OfHost {
        @Override
        public WebUrl url() {
            return candidate.url();
        }
    }

    /** The operator has declared the URL fetched. */
    record Seen(WebUrl url) implements OfHost {}

    /** An unusually long gap after a request that finished no URI: a prerequisite, or a failed attempt. */
    record Rest(WebUrl url, Duration gap) implements OfHost {}

    /** See {@code SeedListener.seedAdded}. */
    record SeedAdded(Seed seed) implements OfScope {}

    /** See {@code SeedListener.seedRedirected}. */
    record SeedRedirected(Seed seed, WebUrl target) implements OfScope {}

    /** See {@code SeedListener.scopeDirected}. */
    record Directed(ScopeDirective directive) implements OfScope {}
}
