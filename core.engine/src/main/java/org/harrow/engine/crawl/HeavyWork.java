package org.harrow.engine.crawl;

import java.util.concurrent.Semaphore;
import org.harrow.engine.state.EngineThreads;

/**
 * Moves the work on large bodies to platform threads. Virtual threads are never preempted, so a few that parse or
 * compress for seconds would take all carriers, and every other host would stand still. For engine threads.
 */
final class HeavyWork {
    private static final long LARGE_BYTES = 1 << 20;
    private static final long HUGE_BYTES = 64 << 20;
    private static final int THREADS = Math.max(2, Runtime.getRuntime().availableProcessors());

    /** All jobs share them, as they share the processors. Huge bodies have their own, or large pages would wait long. */
    private static final Semaphore LARGE = new Semaphore(THREADS, true);

    private static final Semaphore HUGE = new Semaphore(THREADS, true);

    private HeavyWork() {}

    /** Runs the work on a body of that size, and waits for it. The caller must hold nothing that other work waits for. */
    static void run(long bodyBytes, Runnable work) {
        if (bodyBytes < LARGE_BYTES) {
            work.run();
            return;
        }
        Semaphore threads = bodyBytes < HUGE_BYTES ? LARGE : HUGE;
        threads.acquireUninterruptibly();
        try {
            EngineThreads.runOnPlatform("harrow-large-body", work);
        } finally {
            threads.release();
        }
    }
}
