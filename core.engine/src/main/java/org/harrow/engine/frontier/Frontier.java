package org.harrow.engine.frontier;

import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Seed;
import org.harrow.api.spi.Peers;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.CrawlState;

/**
 * What is left to fetch: a queue for each host, and the set of what has been seen. This class takes URIs in and holds the
 * lock that the whole package shares; {@link Dispenser} hands them out, and {@link QueueControl} serves the operator.
 *
 * <p>For engine threads. Each change enters an atomic section of the state before it takes the lock.
 */
public final class Frontier {
    final CrawlState state;
    final SeedTable seeds;
    final FrontierCounts counts;
    final SeenSet seen;
    final QueueTable queues;
    final QueueEntries entries;
    final Rota rota;
    /** URIs whose seed has spent its budget. */
    final Shelf overBudget;
    /** URIs that could not be written. */
    final Shelf unstored;
    /** Whether this run fetches only what is added during it. */
    final boolean patch;

    final long openedAt;

    private final LongSupplier clock;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile Optional<Peers> peers = Optional.empty();

    /** The clock gives epoch milliseconds and never runs backwards. */
    public Frontier(CrawlState state, SeedTable seeds, LongSupplier clock, Purpose purpose) {
        this.state = state;
        this.seeds = seeds;
        this.clock = clock;
        this.patch = purpose == Purpose.PATCH;
        this.openedAt = clock.getAsLong();
        this.counts = new FrontierCounts(state);
        this.seen = new SeenSet(state, purpose);
        this.entries = new QueueEntries(state, seeds, counts);
        this.queues = new QueueTable(state, counts, entries);
        this.rota = new Rota(state, queues, counts);
        this.overBudget = new Shelf(state, seeds, "over-budget");
        this.unstored = new Shelf(state, seeds, "unstored");
        state.beforeCommit(() -> change(() -> {
            queues.flush();
            counts.flush(state);
        }));
    }

    public void shareWith(Peers others) {
        peers = Optional.of(others);
    }

    /** Spares questions to the job at rest the reading of the whole seen set. Not within an atomic section. */
    public void prepareForRest() {
        seen.snapshot();
    }

    /** The other workers, if the crawl is shared. */
    public Optional<Peers> peers() {
        return peers;
    }

    /** Queues a URI, unless it has been seen with as strong a claim and is not forced. Returns whether it did. */
    public boolean add(QueuedUri uri) {
        return change(() -> {
            int claim = SeenSet.claimOf(uri.candidate());
            SeenSet.Mark known = seen.markIfNew(uri.seenKey(), new SeenSet.Mark(claim, 0));
            boolean stronger = known.claim() < Math.min(claim, SeenSet.EMBED);
            if (!stronger && !uri.isForced()) {
                return false;
            } else if (stronger && known.claim() > 0) {
                seen.put(uri.seenKey(), new SeenSet.Mark(claim, known.seedId()));
                counts.superseded++;
            }
            enqueue(uri);
            return true;
        });
    }

    /**
     * Queues a seed, even if its URL has been fetched as a link: its own links must be judged under the scope that it
     * brings. A URL that is a seed already is queued only if forced.
     *
     * @return whether it is a new seed
     */
    public boolean addSeed(Seed seed, String seenKey) {
        return change(() -> {
            SeenSet.Mark mark = new SeenSet.Mark(SeenSet.SEED, seeds.nextId());
            SeenSet.Mark known = seen.markIfNew(seenKey, mark);
            if (known.seedId() > 0) {
                if (seed.force()) {
                    enqueue(new QueuedUri(Candidate.of(seeds.seed(known.seedId())), known.seedId(), seenKey));
                }
                return false;
            }
            claimAsSeed(seenKey, known, mark);
            enqueue(new QueuedUri(Candidate.of(seed), seeds.add(seed, true), seenKey));
            return true;
        });
    }

    /** Queues where a seed has redirected to. If that is a seed already, returns its number instead; else 0. */
    public long addSeedRedirect(QueuedUri uri) {
        return change(() -> {
            SeenSet.Mark mark = new SeenSet.Mark(SeenSet.SEED, -uri.seedId());
            SeenSet.Mark known = seen.markIfNew(uri.seenKey(), mark);
            if (known.seedId() == 0) {
                claimAsSeed(uri.seenKey(), known, mark);
            } else if (!uri.isForced()) {
                return Math.abs(known.seedId());
            }
            enqueue(uri);
            return 0L;
        });
    }

    /** Numbers a seed that only labels scheduled URIs. */
    public long addLabel(Seed label) {
        return change(() -> seeds.add(label, false));
    }

    /** Marks a URL that was fetched without a ticket, and so may have an entry in a queue. False if it was done already. */
    public boolean markDoneElsewhere(String seenKey) {
        return change(() -> {
            int known = seen.get(seenKey).claim();
            if (known == SeenSet.DONE) {
                return false;
            }
            counts.superseded += known > 0 && known < SeenSet.SEED ? 1 : 0;
            markDone(seenKey);
            return true;
        });
    }

    void markDone(String seenKey) {
        change(() -> seen.put(
                seenKey, new SeenSet.Mark(SeenSet.DONE, seen.get(seenKey).seedId())));
    }

    /** Accounts for a URI that was visited without a ticket. With a key, its entry in a queue is no longer needed. */
    public void fetchedAside(WebUrl url, Optional<String> seenKey, Consumer<HostTotals> count) {
        change(() -> {
            count.accept(queues.edit(url).totals);
            seenKey.ifPresent(this::markDoneElsewhere);
        });
    }

    /** The URL is no longer that seed's, so that it can be made a seed again. */
    public void unseed(String seenKey, long seedId) {
        change(() -> {
            SeenSet.Mark known = seen.get(seenKey);
            if (Math.abs(known.seedId()) == seedId) {
                seen.put(seenKey, new SeenSet.Mark(known.claim(), 0));
            }
        });
    }

    public boolean hasSeen(String seenKey) {
        return seen.get(seenKey).claim() > 0;
    }

    /** The number of the seed with that URL, or 0. */
    public long seedId(String seenKey) {
        return Math.max(0, seen.get(seenKey).seedId());
    }

    /** URIs that wait to be fetched, those set aside included. */
    public long queued() {
        return read(counts::queued) + overBudget.size() + unstored.size();
    }

    public long pages() {
        return read(() -> counts.pages);
    }

    public long parkedHosts() {
        return read(() -> counts.parkedHosts);
    }

    public long unstoredCount() {
        return unstored.size();
    }

    void enqueue(QueuedUri uri) {
        HostQueue queue = queues.edit(uri.url());
        entries.add(queue, uri, patch);
        rota.offer(queue, patch || !PageBudget.binds(uri.candidate().role()), now());
    }

    /** Whether a stronger claim on the same URL has replaced this entry. */
    boolean isSuperseded(QueuedUri uri) {
        int claim = SeenSet.claimOf(uri.candidate());
        return claim != SeenSet.SEED
                && !uri.isForced()
                && seen.get(uri.seenKey()).claim() > claim;
    }

    void setParks(HostQueue queue, int parks) {
        counts.parkedHosts += Integer.signum(parks) - Integer.signum(queue.health.parks);
        queue.health.parks = parks;
    }

    long now() {
        return clock.getAsLong();
    }

    <T> T change(Supplier<T> change) {
        return state.atomically(() -> read(change));
    }

    void change(Runnable change) {
        var _ = change(() -> {
            change.run();
            return true;
        });
    }

    <T> T read(Supplier<T> reading) {
        lock.lock();
        try {
            return reading.get();
        } finally {
            lock.unlock();
        }
    }

    private void claimAsSeed(String seenKey, SeenSet.Mark known, SeenSet.Mark mark) {
        if (known.claim() > 0) {
            seen.put(seenKey, mark);
            counts.superseded += known.claim() < SeenSet.SEED ? 1 : 0;
        }
    }
}
