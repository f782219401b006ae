package org.harrow.engine.crawl;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.state.EngineThreads;

/** The threads that work beside a crawl until it ends. A failure in one ends the crawl. */
final class Background {
    private final Controller controller;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    Background(Controller controller) {
        this.controller = controller;
    }

    void once(String name, Runnable task) {
        threads.removeIf(thread -> !thread.isAlive());
        threads.add(EngineThreads.startPlatform("harrow-" + name, () -> {
            try {
                task.run();
            } catch (StragglerException _) {
                // The crawl is ending.
            } catch (RuntimeException | Error e) {
                controller.fail(e);
            }
        }));
    }

    /** Runs the task again and again, with a pause after each time. */
    void repeat(String name, Duration firstDelay, Supplier<Duration> pause, Runnable task) {
        once(name, () -> {
            for (Duration wait = firstDelay; !awaitStop(wait); wait = pause.get()) {
                try {
                    task.run();
                } catch (StragglerException _) {
                    // The chains have changed under it; it carries on next time.
                }
            }
        });
    }

    boolean isRunning() {
        return stopped.getCount() > 0;
    }

    /** Waits for each thread, though not without end: one may be inside a plug-in. */
    void stop() {
        stopped.countDown();
        try {
            for (Thread thread : threads) {
                var _ = thread.join(Duration.ofSeconds(30));
            }
        } catch (InterruptedException e) {
            controller.fail(e);
        }
    }

    private boolean awaitStop(Duration wait) {
        try {
            return stopped.await(Math.max(wait.toMillis(), 10), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new IllegalStateException("an engine thread was interrupted", e);
        }
    }
}
