package org.harrow.extract.html;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in a range of bytes. */
final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Bytes() {}

    /** Where an ASCII character first occurs, or -1. It tests eight bytes at a time. */
    static int indexOf(byte[] bytes, int wanted, int from, int to) {
        long pattern = ONES * wanted;
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long difference = word(bytes, i) ^ pattern;
            long zeroBytes = (difference - ONES) & ~difference & HIGH_BITS;
            if (zeroBytes != 0) {
                return i + (Long.numberOfTrailingZeros(zeroBytes) >>> 3);
            }
        }
        for (; i < to; i++) {
            if (bytes[i] == wanted) {
                return i;
            }
        }
        return -1;
    }

    /** Eight bytes, the first of them lowest. */
    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    static boolean contains(byte[] bytes, int wanted, int from, int to) {
        return indexOf(bytes, wanted, from, to) >= 0;
    }

    /** Whether lowercase ASCII text stands at {@code at}, in any case. */
    static boolean matches(byte[] bytes, int at, int to, String text) {
        if (at + text.length() > to) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            int b = bytes[at + i];
            if ((isLetter(b) ? b | 0x20 : b) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean isLetter(int b) {
        return (char) ((b | 0x20) - 'a') < 26;
    }

    static int hash(byte[] bytes, int from, int to) {
        long hash = 0;
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 23) ^ word(bytes, i)) * 0x9E3779B97F4A7C15L;
        }
        for (; i < to; i++) {
            hash = (hash + bytes[i]) * 0x9E3779B97F4A7C15L;
        }
        return (int) (hash >>> 40);
    }
}
