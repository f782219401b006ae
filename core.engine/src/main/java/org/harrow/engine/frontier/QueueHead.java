package org.harrow.engine.frontier;

import java.util.Arrays;

/**
 * The positions of an active queue's first batches. JE steps over deleted records one by one until it has compacted them, so
 * searching from a queue's start for every URI would grow slower with each that is done.
 */
final class QueueHead {
    static final int CAPACITY = 16;

    private final long[] positions = new long[CAPACITY + 1];
    private int count;
    /** Every batch below this position is in {@link #positions}. */
    private long knownBelow;

    /** Where to read more from; {@link Long#MAX_VALUE} if there is no need or nothing to read. */
    long readFrom() {
        return count == 0 ? knownBelow : Long.MAX_VALUE;
    }

    void fill(long[] read) {
        System.arraycopy(read, 0, positions, 0, read.length);
        count = read.length;
        knownBelow = count < CAPACITY ? Long.MAX_VALUE : positions[count - 1] + 1;
    }

    long first() {
        return count == 0 ? Turn.NONE : positions[0];
    }

    void added(long position) {
        if (position < knownBelow) {
            int at = -Arrays.binarySearch(positions, 0, count, position) - 1;
            System.arraycopy(positions, at, positions, at + 1, count++ - at);
            positions[at] = position;
            if (count > CAPACITY) {
                knownBelow = positions[--count];
            }
        }
    }

    void removed(long position) {
        int at = Arrays.binarySearch(positions, 0, count, position);
        if (at >= 0) {
            System.arraycopy(positions, at + 1, positions, at, --count - at);
        }
    }
}
