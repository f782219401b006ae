package org.harrow.engine.seeds;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Store;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.News;
import org.harrow.api.spi.Peers;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.frontier.QueuedUri;
import org.harrow.engine.frontier.SharedQueues;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.Keys;

/**
 * Takes what a worker of a shared crawl hears into its scope and frontier. Every worker lists every seed, whoever fetches
 * it. For engine threads.
 */
public final class NewsIntake {
    private final CrawlParts parts;
    private final SharedQueues queues;

    /** Seeds' numbers by URL. The seen set cannot hold them, since it forgets the hosts that move away. */
    private final Store numbers;

    NewsIntake(CrawlParts parts) {
        this.parts = parts;
        this.queues = new SharedQueues(parts.frontier());
        this.numbers = parts.state().store("shared-seeds-1");
    }

    /** Does what needs services, and returns what must be done in an atomic section. */
    public Runnable prepare(Chains chains, News news) {
        return switch (news) {
            case News.Found(Candidate found) -> {
                String key = chains.seenKey(found.url(), chains.settingsFor(found));
                yield () -> queues.queue(new QueuedUri(found, number(found.seed()), key));
            }
            case News.Done done -> {
                String key = chains.seenKey(done.url(), chains.settingsFor(done.candidate()));
                yield () -> {
                    if (parts.frontier().markDoneElsewhere(key) && done.page()) {
                        queues.spend(done.url(), number(done.candidate().seed()));
                    }
                    queues.rest(done.url(), done.gap());
                };
            }
            case News.Seen(WebUrl url) -> {
                String key = chains.seenKey(url, chains.settings());
                yield () -> parts.frontier().markDoneElsewhere(key);
            }
            case News.Rest(WebUrl url, Duration gap) -> () -> queues.rest(url, gap);
            case News.SeedAdded(Seed seed) -> {
                Settings settings = chains.settingsFor(Candidate.of(seed));
                yield () -> list(chains, seed, settings);
            }
            case News.SeedRedirected(Seed seed, WebUrl target) -> {
                Settings settings = chains.settingsFor(Candidate.of(seed));
                yield () -> chains.tellSeedListeners(listener -> listener.seedRedirected(seed, target, settings));
            }
            case News.Directed(ScopeDirective directive) ->
                () -> chains.tellSeedListeners(listener -> listener.scopeDirected(directive));
        };
    }

    /** Shares one of this worker's own seeds. One that is known is still sent to be queued: its sender may have died first. */
    void share(Chains chains, Seed seed, Settings settings, Peers peers) {
        News found = new News.Found(Candidate.of(seed));
        peers.tell(list(chains, seed, settings) ? List.of(new News.SeedAdded(seed), found) : List.of(found));
    }

    private synchronized boolean list(Chains chains, Seed seed, Settings settings) {
        String key = seed.url().toString();
        if (numbers.get(key).isPresent()) {
            return false;
        }
        numbers.put(key, Keys.of(parts.seeds().add(seed, true)));
        chains.tellSeedListeners(listener -> listener.seedAdded(seed, settings));
        parts.tally().add(Tally.Total.SEEDS, 1);
        return true;
    }

    /** A seed that is not listed only labels URIs that an operator scheduled. */
    private synchronized long number(Seed seed) {
        String label = seed.url() + " " + seed.hashCode();
        Optional<byte[]> known = numbers.get(seed.url().toString()).or(() -> numbers.get(label));
        if (known.isPresent()) {
            return Keys.lastNumber(known.get());
        }
        long number = parts.seeds().add(seed, false);
        numbers.put(label, Keys.of(number));
        return number;
    }
}
