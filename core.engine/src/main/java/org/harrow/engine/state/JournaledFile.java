package org.harrow.engine.state;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.harrow.api.plugin.Body;
import org.harrow.api.spi.CommittedFile;

/** One file of the {@link Journal}. It writes through a stream, since an interrupt would close a channel. */
final class JournaledFile implements CommittedFile {
    /** A longer tail is synced instead of being copied into the state. */
    private static final int MAX_TAIL = 2 << 20;

    private final Path name;
    private final Path current;
    private final FileOutputStream file;
    private final OutputStream buffered;
    /** Kept open, since an operator may move the file away. */
    private final RandomAccessFile readBack;

    private final ReentrantLock lock = new ReentrantLock();
    private volatile long length;
    private volatile long committedLength;
    private volatile boolean sealed;
    /** For the committing thread. */
    private long syncedLength = -1;

    private long recordedLength = -1;
    private boolean tailRecorded;
    private boolean sealRecorded;

    JournaledFile(Path name, Path current, boolean keepContent) throws IOException {
        DurableFiles.createDirectories(DurableFiles.parent(current));
        this.name = name;
        this.current = current;
        if (!keepContent) {
            Files.deleteIfExists(current);
        }
        // Always to append, or a log that is cut from outside would regrow with a hole at its start.
        this.file = new FileOutputStream(current.toFile(), true);
        this.buffered = new BufferedOutputStream(file, 128 << 10);
        this.readBack = new RandomAccessFile(current.toFile(), "r");
        this.length = readBack.length();
    }

    @Override
    public long append(ByteBuffer bytes) throws IOException {
        if (bytes.hasArray()) {
            return append(Body.of(bytes));
        }
        return append(Body.of(
                ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip()));
    }

    @Override
    public long append(Body body) throws IOException {
        lock.lock();
        try {
            if (sealed) {
                throw new IllegalStateException(name + " is sealed");
            }
            body.writeTo(buffered);
            long offset = length;
            length = offset + body.size();
            return offset;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void flush() throws IOException {
        lock.lock();
        try {
            buffered.flush();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void seal() {
        sealed = isCreated();
    }

    Path name() {
        return name;
    }

    boolean isCreated() {
        return !name.equals(current);
    }

    boolean isSealed() {
        return sealed;
    }

    long committedLength() {
        return committedLength;
    }

    /** The commit with the last extent is durable. */
    void committed() {
        committedLength = Math.max(0, recordedLength);
    }

    /** Puts what has been appended so far on disk. Others may go on appending. */
    void sync() throws IOException {
        long appended = length;
        if (appended != syncedLength) {
            flush();
            file.getFD().sync();
            if (syncedLength < 0) {
                DurableFiles.syncEntry(current);
            }
            syncedLength = appended;
        }
    }

    /** A commit may name a file only once its name is on disk. */
    void syncIfNew() throws IOException {
        if (syncedLength < 0) {
            sync();
        }
    }

    /** What the commit must record, unless that stands already. No other thread may be appending. */
    Optional<Extent> newExtent() throws IOException {
        if (length == recordedLength && sealed == sealRecorded && !tailRecorded) {
            return Optional.empty();
        }
        syncIfNew();
        if (length - syncedLength > MAX_TAIL) {
            sync();
        }
        byte[] tail = unsyncedTail();
        recordedLength = length;
        tailRecorded = tail.length > 0;
        sealRecorded = sealed;
        return Optional.of(new Extent(length, isCreated(), tail));
    }

    private byte[] unsyncedTail() throws IOException {
        byte[] tail = new byte[(int) (length - syncedLength)];
        flush();
        try {
            readBack.seek(syncedLength);
            readBack.readFully(tail);
            return tail;
        } catch (EOFException _) {
            // The file was cut from outside, as logrotate does.
            sync();
            return new byte[0];
        }
    }

    /** Drops what is still buffered: only committed bytes count. */
    void close() {
        try (readBack) {
            file.close();
        } catch (IOException _) {
            // Whatever was committed is on disk, here or in the state.
        }
    }
}
