package org.harrow.extract.html;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.bulk.Turns;
import org.harrow.api.plugin.Body;

/** The part of a body that is being skimmed: all of it if it is in memory, else enough to hold a whole token. */
final class Window implements Closeable {
    private static final int FIRST_SIZE = 64 << 10;

    /** Leaves room for the copies that parsing a token makes. */
    private static final long MAX_SIZE = Math.min(HeapShare.MAX_BYTES / 16, 1 << 28);

    private final InputStream rest;
    private final HeapShare.Claim heap;
    private final Runnable onTokenTooLong;
    private final Turns turns = new Turns();
    private byte[] bytes;
    private int start;
    private int end;
    private boolean last;

    private Window(InputStream rest, HeapShare share, Runnable onTokenTooLong, byte[] bytes) {
        this.rest = rest;
        this.heap = share.claim();
        this.onTokenTooLong = onTokenTooLong;
        this.bytes = bytes;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The offset and the length are kept with it.
    static Window over(Body body, HeapShare share, Runnable onTokenTooLong) throws IOException {
        Optional<ByteBuffer> whole = body.size() <= MAX_SIZE ? body.inMemory() : Optional.empty();
        if (whole.isEmpty()) {
            return new Window(body.open(), share, onTokenTooLong, new byte[FIRST_SIZE]);
        }
        var window = new Window(
                InputStream.nullInputStream(),
                share,
                onTokenTooLong,
                whole.get().array());
        window.start = whole.get().arrayOffset() + whole.get().position();
        window.end = window.start + whole.get().remaining();
        window.last = true;
        return window;
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Whether the body ends where the window does. */
    boolean isLast() {
        return last;
    }

    /**
     * Moves on to the unfinished token at {@code from}. The window doubles for a token that fills it, so that scanning
     * it again stays linear. A token that outgrows the heap's share is dropped, and its remainder passes as text.
     */
    void advance(int from) throws IOException {
        int kept = end - from;
        turns.count(bytes.length - kept);
        if (kept < bytes.length) {
            System.arraycopy(bytes, from, bytes, 0, kept);
        } else if (2L * bytes.length <= MAX_SIZE && heap.add(bytes.length)) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        } else {
            onTokenTooLong.run();
            kept = 0;
        }
        start = 0;
        end = kept + rest.readNBytes(bytes, kept, bytes.length - kept);
        last = end < bytes.length;
    }

    @Override
    public void close() throws IOException {
        heap.close();
        rest.close();
    }
}
