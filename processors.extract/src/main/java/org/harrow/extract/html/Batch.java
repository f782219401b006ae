package org.harrow.extract.html;

import java.nio.charset.Charset;
import java.util.Arrays;

/** The markup that the skim has kept for one run of jsoup. */
final class Batch {
    private static final int FULL = 256 << 10;
    private static final int HEAP_PER_BYTE = 6;
    private static final int HEAP_PER_TAG = 200;
    private static final int RECENT_SLOTS = 256;

    private byte[] bytes = new byte[2 << 10];
    private int size;
    private int tags;

    /** Where recent elements start, plus one, by their hash. A repeat that is missed only costs time. */
    private final int[] recent = new int[RECENT_SLOTS];

    Batch append(int b) {
        makeRoom(1);
        bytes[size++] = (byte) b;
        return this;
    }

    Batch append(byte[] source, int from, int to) {
        makeRoom(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
        return this;
    }

    Batch append(String ascii) {
        ascii.chars().forEach(this::append);
        return this;
    }

    /** Starts an element, and returns the mark for {@link #dropIfRepeated}. */
    int begin() {
        tags++;
        return size;
    }

    /** Takes back the element that began at the mark if the batch has it already. */
    void dropIfRepeated(int mark) {
        int slot = Bytes.hash(bytes, mark, size) & (RECENT_SLOTS - 1);
        int earlier = recent[slot] - 1;
        if (earlier >= 0 && Arrays.equals(bytes, earlier, earlier + size - mark, bytes, mark, size)) {
            size = mark;
            tags--;
        } else {
            recent[slot] = mark + 1;
        }
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size >= FULL;
    }

    long heapWhenParsed() {
        return (long) size * HEAP_PER_BYTE + (long) tags * HEAP_PER_TAG;
    }

    String text(Charset encoding) {
        return new String(bytes, 0, size, encoding);
    }

    private void makeRoom(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.min(2 * bytes.length, FULL), size + more) + 1024);
        }
    }
}
