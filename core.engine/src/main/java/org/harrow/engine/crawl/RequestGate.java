package org.harrow.engine.crawl;

import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.harrow.api.control.RefusedException;

/** Keeps a run open while operators' requests are under way. Any thread may send a request; one closes the gate. */
public final class RequestGate {
    private final ReentrantReadWriteLock inside = new ReentrantReadWriteLock();
    private volatile boolean closed;

    /** Runs a request, which the crawl's end waits for; refuses it once that has come. */
    public <T> T whileOpen(Supplier<T> request) {
        if (closed || !inside.readLock().tryLock()) {
            throw new RefusedException("the crawl has ended");
        }
        try {
            return request.get();
        } finally {
            inside.readLock().unlock();
        }
    }

    /** Returns when the requests under way are done. */
    void close() {
        if (!closed) {
            closed = true;
            // Never unlocked: no request comes in after those that this waits for.
            inside.writeLock().lock();
        }
    }
}
