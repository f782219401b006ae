package org.harrow.engine.state;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a commit records of a journaled file. The file is on disk but for its last bytes, of which {@code tail} is a copy.
 * {@code created} says that it has its open name.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Extent(long length, boolean created, byte[] tail) {
    static Extent of(byte[] stored) {
        Unpacker fields = new Unpacker(stored);
        return new Extent(fields.number(), fields.flag(), fields.bytes());
    }

    byte[] toBytes() {
        return new Packer().number(length).flag(created).bytes(tail).toBytes();
    }

    /** No crash leaves the file shorter than this. */
    long syncedLength() {
        return length - tail.length;
    }

    /** Whether a crash may have left its mark on the file. One that was cut or removed since is the operator's affair. */
    boolean mayDifferFrom(Path file) throws IOException {
        long size = Files.exists(file) ? Files.size(file) : -1;
        return size > length || (tail.length > 0 && size >= syncedLength());
    }

    /** Makes the file end as it did at the commit, durably. */
    void restore(Path file) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
            content.seek(syncedLength());
            content.write(tail);
            content.setLength(length);
            content.getFD().sync();
        }
    }
}
