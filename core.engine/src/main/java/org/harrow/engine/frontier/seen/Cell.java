package org.harrow.engine.frontier.seen;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * 87 bits of a key's SHA-256 and a value of 40 bits, in 16 bytes. Among ten billion keys, the chance that any two have
 * the same fingerprint is under one in a million. Cells sort by fingerprint.
 *
 * @param high the fingerprint's first 63 bits; positive
 * @param low its other 24 bits, and then the value
 */
record Cell(long high, long low) implements Comparable<Cell> {
    static final int BYTES = 2 * Long.BYTES;
    static final int VALUE_BITS = 40;

    private static final long VALUE_MASK = (1L << VALUE_BITS) - 1;

    static Cell of(byte[] digest, long value) {
        ByteBuffer bits = ByteBuffer.wrap(digest);
        return new Cell(Math.max(1, bits.getLong() >>> 1), bits.getLong()).with(value);
    }

    static Cell read(ByteBuffer bytes) {
        return new Cell(bytes.getLong(), bytes.getLong());
    }

    /** The last of the written cells that has this one's fingerprint. */
    @Nullable
    Cell lastIn(byte[] written) {
        ByteBuffer cells = ByteBuffer.wrap(written);
        for (int at = written.length - BYTES; at >= 0; at -= BYTES) {
            if (cells.getLong(at) == high && compareTo(high, cells.getLong(at + Long.BYTES)) == 0) {
                return read(cells.position(at));
            }
        }
        return null;
    }

    long value() {
        return low & VALUE_MASK;
    }

    Cell with(long value) {
        return new Cell(high, (low & ~VALUE_MASK) | value);
    }

    int compareTo(long otherHigh, long otherLow) {
        return high != otherHigh
                ? Long.compare(high, otherHigh)
                : Long.compare(low >>> VALUE_BITS, otherLow >>> VALUE_BITS);
    }

    @Override
    public int compareTo(Cell other) {
        return compareTo(other.high, other.low);
    }

    void write(ByteBuffer bytes) {
        bytes.putLong(high).putLong(low);
    }
}
