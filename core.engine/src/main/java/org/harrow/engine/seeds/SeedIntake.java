package org.harrow.engine.seeds;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.links.Routing;

/**
 * Carries what seed modules give to the frontier. They put it into a bounded queue from any thread, and one engine thread
 * applies it in order, so reading a list and storing it run side by side, and an interrupted module harms nothing.
 */
public final class SeedIntake {
    private static final int CAPACITY = 4096;

    /** Does what needs services, and returns what must be done in an atomic section. */
    @FunctionalInterface
    private interface Input {
        Runnable prepare(Chains chains);
    }

    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final Runnable changed;
    private final NewsIntake news;
    private final SeedChanges changes;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition moved = lock.newCondition();
    private List<Input> waiting = new ArrayList<>();
    private boolean working;
    private boolean closed;

    /** {@code changed} is called when the frontier may have new work, or the intake none. */
    public SeedIntake(CrawlParts parts, ChainKeeper keeper, Runnable changed) {
        this.parts = parts;
        this.keeper = keeper;
        this.changed = changed;
        this.news = new NewsIntake(parts);
        this.changes = new SeedChanges(parts, news);
    }

    public NewsIntake news() {
        return news;
    }

    /** A sink that refuses more once {@code open} turns false. */
    public SeedSink sink(BooleanSupplier open) {
        return new Sink(open);
    }

    /** What puts judged links into the frontier under their seed, for the caller's own atomic section. */
    public Runnable applying(Chains chains, Routing routing, Seed seed) {
        return changes.applying(chains, routing, seed);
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

    private final class Sink implements SeedSink {
        private final BooleanSupplier open;

        Sink(BooleanSupplier open) {
            this.open = open;
        }

        @Override
        public void add(Seed seed) {
            give(chains -> changes.add(chains, seed));
        }

        @Override
        public void direct(ScopeDirective directive) {
            give(chains -> changes.direct(chains, directive));
        }

        @Override
        public void schedule(Candidate candidate, boolean scoped) {
            give(chains -> changes.schedule(chains, candidate, scoped));
        }

        @Override
        public void markSeen(Candidate candidate, boolean scoped) {
            give(chains -> changes.markSeen(chains, candidate, scoped));
        }

        @Override
        public void reject(String place, String problem) {
            give(_ -> changes.reject(place, problem));
        }

        @Override
        public void afterwards(Runnable task) {
            give(_ -> changes.afterwards(task));
        }

        private void give(Input input) {
            if (!open.getAsBoolean()) {
                throw new CancellationException("the seed module has left the job");
            }
            put(input);
        }
    }
}
