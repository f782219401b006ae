package org.harrow.api.plugin;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Bytes that can be read any number of times until their visit ends, from memory or from disk. */
@ConsumerType
public interface Body {
    Body EMPTY = of(ByteBuffer.allocate(0));

    long size();

    InputStream open() throws IOException;

    /** The bytes without a copy, if they are in memory: a buffer backed by an array that the caller must not change. */
    Optional<ByteBuffer> inMemory();

    /** Writes all the bytes, without a copy if they are in memory. */
    @SuppressWarnings("ByteBufferBackingArray") // The offset and the length are passed along.
    default void writeTo(OutputStream out) throws IOException {
        ByteBuffer bytes = inMemory().orElse(null);
        if (bytes != null) {
            out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        } else {
            try (InputStream in = open()) {
                in.transferTo(out);
            }
        }
    }

    /** The remaining bytes of a buffer that is backed by an array; they are not copied. */
    static Body of(ByteBuffer buffer) {
        ByteBuffer bytes = buffer.slice();
        return new Body() {
            @Override
            public long size() {
                return bytes.remaining();
            }

            @Override
            @SuppressWarnings("ByteBufferBackingArray") // The offset and the length are passed along.
            public InputStream open() {
                return new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.remaining());
            }

            @Override
            public Optional<ByteBuffer> inMemory() {
                return Optional.of(bytes.duplicate());
            }
        };
    }
}
