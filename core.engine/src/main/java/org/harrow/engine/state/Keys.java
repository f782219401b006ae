package org.harrow.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Table keys that sort as their parts do. */
public final class Keys {
    public static final byte[] FIRST = new byte[0];

    private Keys() {}

    public static byte[] of(String text) {
        return text.getBytes(UTF_8);
    }

    public static byte[] of(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }

    public static byte[] of(int first, long second) {
        return ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                .putInt(first)
                .putLong(second)
                .array();
    }

    /** The smallest key that is greater than this one. */
    public static byte[] after(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    public static String text(byte[] key) {
        return new String(key, UTF_8);
    }

    /** The number that ends a key. */
    public static long lastNumber(byte[] key) {
        return ByteBuffer.wrap(key).getLong(key.length - Long.BYTES);
    }
}
