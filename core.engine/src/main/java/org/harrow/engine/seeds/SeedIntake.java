package org.harrow.engine.seeds;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.News;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.frontier.QueuedUri;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.links.Routing;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.LruCache;

/**
 * Carries what seed modules give to the frontier. They put it into a bounded queue from any thread, and one engine thread
 * applies it in order, so reading a list and storing it run side by side, and an interrupted module harms nothing.
 */
public final class SeedIntake {
    private static final int CAPACITY = 4096;
    private static final int REJECTIONS_SHOWN = 20;

    /** Does what needs services, and returns what must be done in an atomic section. */
    @FunctionalInterface
    private interface Input {
        Runnable prepare(Chains chains);
    }

    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final Runnable changed;
    private final NewsIntake news;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition moved = lock.newCondition();
    private List<Input> waiting = new ArrayList<>();
    private boolean working;
    private boolean closed;
    /** The numbers of recent labels, or 0. Scheduled URIs share a label by host, and their hosts come mixed. */
    private final LruCache<Seed, AtomicLong> labels = new LruCache<>(10_000);

    private final AtomicInteger rejections = new AtomicInteger();

    /** {@code changed} is called when the frontier may have new work, or the intake none. */
    public SeedIntake(CrawlParts parts, ChainKeeper keeper, Runnable changed) {
        this.parts = parts;
        this.keeper = keeper;
        this.changed = changed;
        this.news = new NewsIntake(parts);
    }

    public NewsIntake news() {
        return news;
    }

    /** A sink that refuses more once {@code open} turns false. */
    public SeedSink sink(BooleanSupplier open) {
        return new Sink(open);
    }

    /** Applies input until {@link #close} has been called and all is applied. */
    public void run() {
        try {
            for (List<Input> batch = take(); !batch.isEmpty(); batch = take()) {
                applyAll(batch);
                parts.state().commitIfLarge();
                changed.run();
            }
        } catch (StragglerException _) {
            // The crawl is ending while a service is missing. No module is marked as done, so they will announce again.
        } finally {
            close();
        }
    }

    public void close() {
        lock.lock();
        try {
            closed = true;
            moved.signalAll();
        } finally {
            lock.unlock();
        }
    }

    public boolean isIdle() {
        lock.lock();
        try {
            return !working && waiting.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    /** Returns when all input so far is committed, or throws CancellationException if the crawl ends first. */
    public void commit() {
        AtomicBoolean applied = new AtomicBoolean();
        put(_ -> () -> applied.set(true));
        lock.lock();
        try {
            while (!applied.get()) {
                if (closed) {
                    throw new CancellationException("the crawl has ended");
                }
                moved.awaitUninterruptibly();
            }
        } finally {
            lock.unlock();
        }
        parts.state().commit();
    }

    private void put(Input input) {
        lock.lock();
        try {
            while (waiting.size() >= CAPACITY && !closed) {
                moved.awaitUninterruptibly();
            }
            if (closed) {
                throw new CancellationException("the crawl has ended");
            }
            waiting.add(input);
            if (!working) {
                moved.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    private List<Input> take() {
        lock.lock();
        try {
            working = false;
            moved.signalAll();
            while (waiting.isEmpty() && !closed) {
                changed.run();
                moved.awaitUninterruptibly();
            }
            List<Input> batch = waiting;
            waiting = new ArrayList<>();
            working = !batch.isEmpty();
            moved.signalAll();
            return batch;
        } finally {
            lock.unlock();
        }
    }

    private void applyAll(List<Input> batch) {
        Deque<Input> left = new ArrayDeque<>(batch);
        while (!left.isEmpty()) {
            keeper.enter(chains -> {
                try {
                    while (!left.isEmpty() && apply(chains, left.getFirst())) {
                        left.removeFirst();
                    }
                } catch (StragglerException _) {
                    // The rest waits for the new chains.
                }
            });
        }
    }

    private boolean apply(Chains chains, Input input) {
        Runnable change = input.prepare(chains);
        return parts.state().atomically(() -> {
            if (chains.isOutdated()) {
                return false;
            }
            change.run();
            return true;
        });
    }

    private Runnable prepareSeed(Chains chains, Seed seed) {
        Optional<String> problem =
                seed.url().isHttp() ? chains.problemWith(seed) : Optional.of("only http and https are fetched");
        if (problem.isPresent()) {
            return () -> rejected(seed.source() + ": " + seed.url(), problem.get());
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

    private Runnable prepareScheduled(Chains chains, Candidate candidate, boolean scoped) {
        Optional<String> problem = chains.problemWith(candidate.seed());
        if (problem.isPresent()) {
            return () -> rejected(candidate.url().toString(), problem.get());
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

    /** What puts judged links into the frontier under their seed, or under a new label if it is none of the launch's. */
    public Runnable applying(Chains chains, Routing routing, Seed seed) {
        String seedKey = chains.seenKey(seed.url(), chains.settingsFor(Candidate.of(seed)));
        return () -> parts.router().apply(chains, routing, seedId(seed, seedKey));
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

    private final class Sink implements SeedSink {
        private final BooleanSupplier open;

        Sink(BooleanSupplier open) {
            this.open = open;
        }

        @Override
        public void add(Seed seed) {
            give(chains -> prepareSeed(chains, seed));
        }

        @Override
        public void direct(ScopeDirective directive) {
            give(chains -> () -> {
                chains.tellSeedListeners(listener -> listener.scopeDirected(directive));
                tellPeers(new News.Directed(directive));
            });
        }

        @Override
        public void schedule(Candidate candidate, boolean scoped) {
            give(chains -> prepareScheduled(chains, candidate, scoped));
        }

        @Override
        public void markSeen(WebUrl url) {
            give(chains -> {
                String seenKey = chains.seenKey(url.withoutFragment(), chains.settings());
                return () -> {
                    parts.frontier().markDone(seenKey);
                    tellPeers(new News.Seen(url.withoutFragment()));
                };
            });
        }

        @Override
        public void reject(String place, String problem) {
            give(_ -> () -> rejected(place, problem));
        }

        @Override
        public void afterwards(Runnable task) {
            give(_ -> () -> {
                try {
                    task.run();
                } catch (RuntimeException | LinkageError e) {
                    parts.alerts().raise("a seed module failed: " + Failures.describe(e));
                }
            });
        }

        private void give(Input input) {
            if (!open.getAsBoolean()) {
                throw new CancellationException("the seed module has left the job");
            }
            put(input);
        }
    }
}
