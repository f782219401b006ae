package org.harrow.engine.chain;

import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Counts the work that is using the chains, and keeps new work out while they are changed or incomplete. */
final class Turnstile {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private boolean open;
    private boolean ending;
    private int inside;

    /** Waits until it is open, or throws {@link StragglerException} if it is shut and the crawl is ending. */
    void enter() {
        lock.lock();
        try {
            while (!open) {
                if (ending) {
                    throw new StragglerException();
                }
                changed.awaitUninterruptibly();
            }
            inside++;
        } finally {
            lock.unlock();
        }
    }

    void leave() {
        update(() -> inside--);
    }

    void open() {
        update(() -> open = true);
    }

    void end() {
        update(() -> ending = true);
    }

    /** Shuts it, and waits a while for those inside. Returns whether all have left. */
    boolean drain(Duration grace) {
        lock.lock();
        try {
            open = false;
            changed.signalAll();
            for (long left = grace.toNanos(); inside > 0 && left > 0; ) {
                left = changed.awaitNanos(left);
            }
            return inside == 0;
        } catch (InterruptedException e) {
            throw new IllegalStateException("an engine thread was interrupted", e);
        } finally {
            lock.unlock();
        }
    }

    private void update(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
