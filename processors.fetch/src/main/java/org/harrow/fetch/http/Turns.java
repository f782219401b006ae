package org.harrow.fetch.http;

import java.util.concurrent.locks.LockSupport;

/** Virtual threads are not preempted, so a long loop that never blocks must let the others run. */
final class Turns {
    private Turns() {}

    /** Threads that yield stay in their carrier's own queue, and two of them there keep out all that have been woken. */
    static void giveWay() {
        LockSupport.parkNanos(1);
    }
}
