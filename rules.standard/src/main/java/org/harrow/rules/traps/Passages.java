package org.harrow.rules.traps;

import java.util.BitSet;

/**
 * A Bloom filter of 4 KB for the hashes of passages. It forgets everything when it is full, which makes old text look
 * new: an error on the side of capturing. The caller synchronizes.
 */
final class Passages {
    private static final int INDEX_BITS = 15;
    private static final int PROBES = 3;

    /** With this many, 1 in 70 new passages is taken for an old one. */
    private static final int CAPACITY = 3000;

    private final BitSet bits = new BitSet();
    private int size;

    /** Whether the passage is new. */
    boolean add(int hash) {
        if (size == CAPACITY) {
            bits.clear();
            size = 0;
        }
        long mixed = hash * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
        boolean isNew = false;
        for (int probe = 0; probe < PROBES; probe++, mixed <<= INDEX_BITS) {
            int index = (int) (mixed >>> (Long.SIZE - INDEX_BITS));
            isNew |= !bits.get(index);
            bits.set(index);
        }
        size += isNew ? 1 : 0;
        return isNew;
    }
}
