package org.harrow.api.plugin;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import org.harrow.api.bulk.BlockInputStream;

/** The part of a spool's file that makes a body. */
record FileSlice(Path file, long start, long size) implements Body {
    @Override
    public InputStream open() throws IOException {
        InputStream in = new FileInputStream(file.toFile());
        in.skipNBytes(start);
        return new BlockInputStream() {
            private long left = size;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = left == 0 ? -1 : in.read(bytes, offset, (int) Math.min(length, left));
                left -= Math.max(count, 0);
                return count;
            }

            @Override
            public long skip(long count) throws IOException {
                long skipped = in.skip(Math.clamp(count, 0, left));
                left -= skipped;
                return skipped;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    @Override
    public Optional<ByteBuffer> inMemory() {
        return Optional.empty();
    }
}
