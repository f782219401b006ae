package org.harrow.cluster.worker;

import org.harrow.cluster.wire.Notice;

/** One partition that the group has given to this worker. For the worker's main thread. */
final class Partition {
    /** What is done is read before the links, so that none of it is queued again. */
    enum Phase {
        ASSIGNED,
        READING_DONE,
        READING_LINKS,
        ACTIVE
    }

    final int number;
    Phase phase = Phase.ASSIGNED;

    /** The offsets to read next. */
    long links;

    long done;

    /** Where the rebuilding ends. */
    long linksEnd;

    long doneEnd;

    /** When the previous owner's last gap is over, as {@link System#nanoTime}. */
    long restedAt;

    /** Whether the group has accepted a commit for it, by which the next owner knows to wait. */
    boolean confirmed;

    Partition(int number) {
        this.number = number;
    }

    boolean isReady() {
        return phase == Phase.READING_LINKS && links >= linksEnd && confirmed && System.nanoTime() - restedAt >= 0;
    }

    Notice.Claim claim(int hosts) {
        return new Notice.Claim(number, links, phase == Phase.ACTIVE, hosts);
    }
}
