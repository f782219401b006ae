package org.harrow.write.warc;

/** Tells compressed or encrypted bytes from others by a sample, whatever their Content-Type claims. */
final class Entropy {
    private static final int SAMPLES = 2048;

    /** Of all pairs of random bytes, one in 256 is equal. A tenth more is still too few for deflate to gain from. */
    private static final int MAX_EQUAL_PAIRS = SAMPLES * (SAMPLES - 1) / 2 / 256 * 11 / 10;

    private Entropy() {}

    static boolean isIncompressible(byte[] bytes, int offset, int length) {
        if (length < 2 * SAMPLES) {
            return false;
        }
        // Odd, so that it does not keep meeting the same byte of fixed-width values.
        int stride = (length / SAMPLES - 1) | 1;
        int[] seen = new int[256];
        int equalPairs = 0;
        for (int i = 0; i < SAMPLES && equalPairs <= MAX_EQUAL_PAIRS; i++) {
            equalPairs += seen[bytes[offset + i * stride] & 0xff]++;
        }
        return equalPairs <= MAX_EQUAL_PAIRS;
    }
}
