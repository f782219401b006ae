package org.harrow.extract;

/** Gives other visits a turn during a long read. A virtual thread is never preempted, and would hold up their fetches. */
public final class Turns {
    private static final int BYTES_PER_TURN = 256 << 10;

    private long sinceLastTurn;

    /** Counts bytes or characters that were read. */
    @SuppressWarnings("ThreadPriorityCheck") // For a virtual thread it is no hint: it frees the carrier.
    public void count(int amount) {
        sinceLastTurn += amount;
        if (sinceLastTurn >= BYTES_PER_TURN) {
            sinceLastTurn = 0;
            Thread.yield();
        }
    }
}
