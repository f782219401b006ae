package org.harrow.api.plugin;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Collects bytes in memory, and on disk once they are many or memory is short. Get one from {@link Visit#spool}, which
 * frees it when the visit ends; {@link #close} only flushes. One thread at a time may use it.
 */
public final class Spool extends OutputStream {
    private static final int SMALL = 32 << 10;
    private static final int MAX_IN_MEMORY = 8 << 20;
    /** What all spools together may hold beyond their first bytes, so that many large bodies at once fit the heap. */
    private static final Semaphore SHARED_BYTES =
            new Semaphore((int) Math.min(Runtime.getRuntime().maxMemory() / 8, 1 << 30));

    private final Path directory;
    private byte[] buffer = new byte[0];
    private int borrowed;
    private long size;
    private @Nullable Path file;
    private @Nullable OutputStream overflow;

    Spool(Path directory) {
        this.directory = directory;
    }

    /** Makes room for a known number of further bytes, which saves growing step by step. */
    public void expect(long bytes) throws IOException {
        if (overflow == null && size + bytes > buffer.length) {
            growTo(size + bytes);
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (overflow == null && size + length > buffer.length) {
            growTo(Math.max(size + length, 2L * buffer.length));
        }
        if (overflow == null) {
            System.arraycopy(bytes, offset, buffer, (int) size, length);
        } else {
            overflow.write(bytes, offset, length);
        }
        size += length;
    }

    public long size() {
        return size;
    }

    /** Everything written so far. */
    public Body body() throws IOException {
        return body(0, size);
    }

    /** The bytes from {@code start} up to {@code end}, without a copy. */
    public Body body(long start, long end) throws IOException {
        Objects.checkFromToIndex(start, end, size);
        flush();
        return file == null
                ? Body.of(ByteBuffer.wrap(buffer, (int) start, (int) (end - start)))
                : new FileSlice(file, start, end - start);
    }

    @Override
    public void flush() throws IOException {
        if (overflow != null) {
            overflow.flush();
        }
    }

    @Override
    public void close() throws IOException {
        flush();
    }

    void free() throws IOException {
        giveBack();
        if (file == null) {
            return;
        }
        try {
            Files.deleteIfExists(file);
        } finally {
            if (size > MAX_IN_MEMORY) {
                // The system may need seconds to free the file, and would keep a carrier from other visits.
                Thread.ofPlatform().name("harrow-spool").daemon().start(this::closeDeleted);
            } else {
                closeDeleted();
            }
        }
    }

    private void closeDeleted() {
        try {
            if (overflow != null) {
                overflow.close();
            }
        } catch (IOException _) {
            // Nobody needs the bytes that could not be flushed.
        }
    }

    private void growTo(long capacity) throws IOException {
        long more = Math.max(0, capacity - SMALL - borrowed);
        if (capacity <= MAX_IN_MEMORY && SHARED_BYTES.tryAcquire((int) more)) {
            borrowed += (int) more;
            buffer = Arrays.copyOf(buffer, (int) capacity);
            return;
        }
        file = Files.createTempFile(directory, "body", ".tmp");
        // Opened to append, since ext4 writes a truncated file out when it is closed, even a deleted one.
        overflow = new BufferedOutputStream(new FileOutputStream(file.toFile(), true), SMALL);
        overflow.write(buffer, 0, (int) size);
        giveBack();
    }

    private void giveBack() {
        SHARED_BYTES.release(borrowed);
        borrowed = 0;
        buffer = new byte[0];
    }
}
