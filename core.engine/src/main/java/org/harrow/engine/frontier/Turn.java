package org.harrow.engine.frontier;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * What a queue keeps in memory while it is in the active set. None of it needs to survive: a URI asks for its
 * prerequisites again, and attempts start anew. Guarded by the frontier's lock.
 */
final class Turn {
    static final long NONE = -1;

    /** The next is first. */
    final Deque<QueuedUri> prerequisites = new ArrayDeque<>(2);

    /** The last URIs of a run of 403s, to be queued again if that turns out to be a ban. */
    final Deque<QueuedUri> forbidden = new ArrayDeque<>(0);

    final QueueHead head = new QueueHead();
    boolean busy;

    /** While it is busy, the position of the entry in flight; {@link #NONE} for a prerequisite. */
    long visited = NONE;
    /** The position of the entry that is being fetched or tried again. */
    long current = NONE;

    int attempts;
    int prerequisiteAttempts;
    long firstFailure;
    /** Whether the current trouble has been checked with a request for robots.txt. */
    boolean probed;
    /** Prerequisites asked for since the last entry was done. */
    int deferrals;

    int handedOut;

    void entryLeft() {
        current = NONE;
        attempts = 0;
        deferrals = 0;
        probed = false;
    }
}
