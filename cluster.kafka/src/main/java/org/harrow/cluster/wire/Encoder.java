package org.harrow.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Map;

/**
 * Writes what {@link Decoder} reads in the same order. It is not the encoding of the crawl state, which may change with
 * any release: topics outlive their workers. For one thread.
 */
public final class Encoder {
    /** Starts every message. */
    static final int VERSION = 1;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);

    /** Seven bits to a byte; a negative number takes ten. */
    public Encoder number(long value) {
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes.write((int) rest | 0x80);
        }
        bytes.write((int) rest);
        return this;
    }

    public Encoder flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public Encoder text(String value) {
        return block(value.getBytes(UTF_8));
    }

    public Encoder block(byte[] value) {
        number(value.length);
        bytes.writeBytes(value);
        return this;
    }

    public Encoder map(Map<String, String> values) {
        number(values.size());
        values.forEach((name, value) -> text(name).text(value));
        return this;
    }

    public byte[] toBytes() {
        return bytes.toByteArray();
    }
}
