package org.harrow.engine.seeds;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.News;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.frontier.QueuedUri;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.links.Routing;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.LruCache;

/**
 * What each call of a {@link SeedSink} does to the scope and the frontier. A method does what needs services, and returns
 * what must be done in an atomic section. For engine threads.
 */
final class SeedChanges {
    private static final int REJECTIONS_SHOWN = 20;

    private final CrawlParts parts;
    private final NewsIntake news;
    /** The numbers of recent labels, or 0. Scheduled URIs share a label by host, and their hosts come mixed. */
    private final LruCache<Seed, AtomicLong> labels = new LruCache<>(10_000);

    private final AtomicInteger rejections = new AtomicInteger();

    SeedChanges(CrawlParts parts, NewsIntake news) {
        this.parts = parts;
        this.news = news;
    }

    Runnable add(Chains chains, Seed seed) {
        Optional<String> problem = problemWith(seed.url()).or(() -> chains.problemWith(seed));
        if (problem.isPresent()) {
            return reject(seed.source() + ": " + seed.url(), problem.get());
        }
        Settings settings = chains.settingsFor(Candidate.of(seed));
        String seenKey = chains.seenKey(seed.url(), settings);
        return () -> {
            if (parts.frontier().peers().isPresent()) {
                news.share(chains, seed, settings, parts.frontier().peers().get());
            } else if (parts.frontier().addSeed(seed, seenKey)) {
                chains.tellSeedListeners(listener -> listener.seedAdded(seed, settings));
                parts.tally().add(Tally.Total.SEEDS, 1);
            }
        };
    }

    Runnable schedule(Chains chains, Candidate candidate, boolean scoped) {
        Optional<String> problem = leak(candidate.url()).or(() -> chains.problemWith(candidate.seed()));
        if (problem.isPresent()) {
            return reject(candidate.url().toString(), problem.get());
        }
        Routing routing = new Routing();
        if (scoped) {
            parts.router().judge(chains, candidate, routing);
        } else {
            parts.router()
                    .accept(chains, candidate.with(QueuedUri.UNSCOPED, true), chains.settingsFor(candidate), routing);
        }
        return applying(chains, routing, candidate.seed());
    }

    Runnable direct(Chains chains, ScopeDirective directive) {
        return () -> {
            chains.tellSeedListeners(listener -> listener.scopeDirected(directive));
            tellPeers(new News.Directed(directive));
        };
    }

    Runnable markSeen(Chains chains, Candidate candidate, boolean scoped) {
        if (scoped && !parts.router().admits(chains, candidate)) {
            return () -> {};
        }
        WebUrl url = candidate.url().withoutFragment();
        String seenKey = chains.seenKey(url, chains.settings());
        return () -> {
            parts.frontier().markDoneElsewhere(seenKey);
            tellPeers(new News.Seen(url));
        };
    }

    Runnable reject(String place, String problem) {
        return () -> rejected(place, problem);
    }

    Runnable afterwards(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | LinkageError e) {
                parts.alerts().raise("a seed module failed: " + Failures.describe(e));
            }
        };
    }

    /** What puts judged links into the frontier under their seed, or under a new label if it is none of the launch's. */
    Runnable applying(Chains chains, Routing routing, Seed seed) {
        String seedKey = chains.seenKey(seed.url(), chains.settingsFor(Candidate.of(seed)));
        return () -> parts.router().apply(chains, routing, seedId(seed, seedKey));
    }

    private Optional<String> problemWith(WebUrl seed) {
        return seed.isHttp() ? leak(seed) : Optional.of("only http and https are fetched");
    }

    private Optional<String> leak(WebUrl url) {
        return url.password().isEmpty() || parts.frontier().peers().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "a cluster would store its password in Kafka; give each worker the login in auth.credentials");
    }

    private synchronized long seedId(Seed seed, String seedKey) {
        long listed = parts.frontier().seedId(seedKey);
        if (listed != 0 && parts.seeds().seed(listed).url().equals(seed.url())) {
            return listed;
        }
        AtomicLong label = labels.get(seed, _ -> new AtomicLong());
        if (label.get() == 0 || parts.seeds().read(label.get(), SeedOutcome::isWithdrawn)) {
            label.set(parts.frontier().addLabel(seed));
        }
        return label.get();
    }

    private void tellPeers(News piece) {
        parts.frontier().peers().ifPresent(peers -> peers.tell(List.of(piece)));
    }

    private void rejected(String place, String problem) {
        parts.logs().badLink("n/a", problem, place);
        parts.tally().add(Tally.Total.SEEDS_REJECTED, 1);
        int count = rejections.incrementAndGet();
        if (count <= REJECTIONS_SHOWN) {
            parts.alerts().raise(place + ": " + problem);
        } else if (count == REJECTIONS_SHOWN + 1) {
            parts.alerts().raise("more bad seeds are listed in uri-errors.log");
        }
    }
}
