package org.harrow.fetch.http;

/** Virtual threads are not preempted, so a long loop that never blocks must let the others run. */
final class Turns {
    private Turns() {}

    @SuppressWarnings("ThreadPriorityCheck") // For a virtual thread, yielding is a defined step and not a hint.
    static void giveWay() {
        Thread.yield();
    }
}
