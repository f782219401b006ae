package org.harrow.api.bulk;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Gives other visits a turn during long work. A virtual thread is never preempted, so a loop that never blocks would hold
 * up other hosts' fetches. An instance is for one thread.
 */
public final class Turns {
    private static final int BYTES_PER_TURN = 256 << 10;

    /** For long work in the scheduler's queue, where a short visit would else wait behind all of it at each step. */
    private static final Semaphore PLACES = new Semaphore(Runtime.getRuntime().availableProcessors(), true);

    private long sinceLastTurn;

    /** Counts bytes or characters that were read, and gives way now and then. */
    public void count(int amount) {
        sinceLastTurn += amount;
        if (sinceLastTurn >= BYTES_PER_TURN) {
            sinceLastTurn = 0;
            giveWay();
        }
    }

    /** Frees the carrier, if this thread is virtual. */
    public static void giveWay() {
        if (Thread.currentThread().isVirtual()) {
            boolean placed = awaitPlace();
            // Threads that yield stay in their carrier's own queue, and two of them there keep out all that are woken.
            LockSupport.parkNanos(1);
            if (placed) {
                PLACES.release();
            }
        }
    }

    /** Not for long, or a busy crawl would read a large body so slowly that its server gave up. */
    private static boolean awaitPlace() {
        try {
            return PLACES.tryAcquire(1, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
