package org.harrow.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Map;

/** Writes a compact record, which {@link Unpacker} reads in the same order. For one thread. */
public final class Packer {
    private byte[] bytes = new byte[128];
    private int length;

    /** Seven bits to a byte, so that small numbers of either sign take one. */
    public Packer number(long value) {
        reserve(10);
        long rest = value << 1 ^ value >> 63;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
        return this;
    }

    public Packer flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public Packer text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public Packer bytes(byte[] encoded) {
        number(encoded.length);
        reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, length, encoded.length);
        length += encoded.length;
        return this;
    }

    /** Writes only what differs from a text that the reader will have by then. Both must be ASCII, as URLs are. */
    public Packer textLike(String model, String value) {
        int shared = 0;
        int most = Math.min(model.length(), value.length());
        while (shared < most && model.charAt(shared) == value.charAt(shared)) {
            shared++;
        }
        return number(shared).text(value.substring(shared));
    }

    public Packer map(Map<String, String> values) {
        number(values.size());
        values.forEach((name, value) -> text(name).text(value));
        return this;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + more, bytes.length * 2));
        }
    }
}
