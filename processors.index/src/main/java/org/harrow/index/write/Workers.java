package org.harrow.index.write;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Lends the scanning thread further processors while the pass is hurried. Only that thread may call it. */
final class Workers implements AutoCloseable {
    private static final int THREADS = Math.clamp(Runtime.getRuntime().availableProcessors() - 1L, 1, 3);

    /** Tasks hold bodies, so only a few may wait. */
    private static final int PLACES = 8 * THREADS;

    private final BooleanSupplier hurried;
    private final ExecutorService threads = Executors.newFixedThreadPool(
            THREADS, Thread.ofPlatform().name("harrow-index-", 1).daemon().factory());
    private final Semaphore places = new Semaphore(PLACES);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Workers(BooleanSupplier hurried) {
        this.hurried = hurried;
    }

    void run(Runnable task) {
        if (!hurried.getAsBoolean() || !places.tryAcquire()) {
            task.run();
            return;
        }
        threads.execute(() -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            } finally {
                places.release();
            }
        });
    }

    /** Returns if every task so far has succeeded. */
    void awaitAll() throws IOException {
        places.acquireUninterruptibly(PLACES);
        places.release(PLACES);
        Throwable first = failure.get();
        if (first != null) {
            throw IOUtils.rethrowAlways(first);
        }
    }

    @Override
    public void close() {
        threads.close();
    }
}
