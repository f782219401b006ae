package org.harrow.itest;

import java.util.concurrent.CompletableFuture;

/** Holds the answers for one path of a {@link Site}, so that a test can act at a known point of a crawl. */
public final class Gate {
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private volatile boolean reached;

    Gate() {}

    /** Whether a request has arrived. */
    public boolean isReached() {
        return reached;
    }

    /** Waits until a request has arrived, from a process that must stay alive meanwhile. */
    public void awaitRequest(HarrowProcess from) {
        from.await("a request at the gate", this::isReached);
    }

    /** Lets waiting and later requests through. */
    public void open() {
        opened.complete(true);
    }

    void pass() {
        reached = true;
        opened.join();
    }
}
