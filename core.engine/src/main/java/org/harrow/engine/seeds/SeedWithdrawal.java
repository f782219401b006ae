package org.harrow.engine.seeds;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Seed;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.LruCache;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/** Takes seeds out of a running crawl, with their scope and their queued URIs. For engine threads. */
public record SeedWithdrawal(CrawlParts parts, ChainKeeper keeper) {
    private static final String RETELL = "retell-seeds";
    private static final int SEEDS_REMEMBERED = 20_000;

    /** Withdraws the seeds that match, or refuses with {@code noneFound}. */
    public Crawl.Dropped withdraw(Predicate<Seed> unwanted, String noneFound) {
        if (standing().noneMatch(entry -> unwanted.test(entry.seed()))) {
            throw new RefusedException(noneFound);
        }
        parts.router().beginLoading();
        // Links that are being judged at this moment must not meet a scope that is partly forgotten.
        keeper.awaitWorkInside();
        try {
            // The scope is too narrow between the two passes, so a restart must know to repeat the second.
            parts.state().remember(RETELL, new Packer().flag(true));
            eachSeed(standing().filter(entry -> unwanted.test(entry.seed())), this::withdraw);
            retellIfNeeded();
        } finally {
            parts.router().endLoading();
        }
        LruCache<Long, Boolean> known = new LruCache<>(SEEDS_REMEMBERED);
        LongPredicate withdrawn =
                id -> known.get(id, _ -> parts.seeds().outcome(id).isWithdrawn());
        return parts.drop(
                uri -> withdrawn.test(uri.seedId()),
                uri -> withdrawn.test(uri.seedId()),
                false,
                "its seed was withdrawn");
    }

    /** Tells the listeners of all remaining seeds again, if a withdrawal has not got that far. */
    public void retellIfNeeded() {
        if (parts.state().recall(RETELL).map(Unpacker::flag).orElse(false)) {
            eachSeed(standing().filter(SeedTable.Entry::listed), this::retell);
            parts.state().remember(RETELL, new Packer().flag(false));
        }
    }

    private Stream<SeedTable.Entry> standing() {
        return parts.seeds()
                .all()
                .filter(entry -> !parts.seeds().outcome(entry.id()).isWithdrawn());
    }

    private void eachSeed(Stream<SeedTable.Entry> seeds, BiFunction<Chains, SeedTable.Entry, Runnable> prepare) {
        seeds.forEach(entry -> {
            keeper.enter(chains -> parts.state().atomically(prepare.apply(chains, entry)));
            parts.state().commitIfLarge();
        });
    }

    private Runnable withdraw(Chains chains, SeedTable.Entry entry) {
        Seed seed = entry.seed();
        Settings settings = chains.settingsFor(Candidate.of(seed));
        List<WebUrl> urls =
                Stream.concat(Stream.of(seed.url()), redirectTargets(entry)).toList();
        List<String> keys =
                urls.stream().map(url -> chains.seenKey(url, settings)).toList();
        return () -> {
            boolean captured = parts.seeds().update(entry.id(), SeedOutcome::withdraw);
            parts.tally()
                    .add(
                            Tally.Total.SEEDS_MISSED,
                            parts.seeds().update(entry.id(), outcome -> outcome.markMissed(false)));
            if (entry.listed()) {
                parts.tally().add(Tally.Total.SEEDS, -1);
                parts.tally().add(Tally.Total.SEEDS_CAPTURED, captured ? -1 : 0);
                keys.forEach(key -> parts.frontier().unseed(key, entry.id()));
                urls.forEach(url -> chains.tellSeedListeners(listener -> listener.seedWithdrawn(seed, url, settings)));
            }
        };
    }

    private Runnable retell(Chains chains, SeedTable.Entry entry) {
        Settings settings = chains.settingsFor(Candidate.of(entry.seed()));
        return () -> chains.tellSeedListeners(listener -> {
            listener.seedAdded(entry.seed(), settings);
            redirectTargets(entry).forEach(target -> listener.seedRedirected(entry.seed(), target, settings));
        });
    }

    private Stream<WebUrl> redirectTargets(SeedTable.Entry entry) {
        return parts.seeds().outcome(entry.id()).fetches().stream()
                .skip(1)
                .limit(4)
                .map(fetch -> WebUrl.parse(fetch.url()));
    }
}
