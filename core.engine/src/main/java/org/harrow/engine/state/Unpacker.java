package org.harrow.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Reads what a {@link Packer} wrote. For one thread. */
public final class Unpacker {
    private final byte[] bytes;
    private int position;

    public Unpacker(byte[] bytes) {
        this.bytes = bytes;
    }

    public long number() {
        long value = 0;
        byte next;
        int shift = 0;
        do {
            next = bytes[position++];
            value |= (next & 0x7fL) << shift;
            shift += 7;
        } while (next < 0);
        return value >>> 1 ^ -(value & 1);
    }

    public int integer() {
        return Math.toIntExact(number());
    }

    public boolean flag() {
        return number() != 0;
    }

    public String text() {
        int length = integer();
        position += length;
        return new String(bytes, position - length, length, UTF_8);
    }

    public byte[] bytes() {
        int length = integer();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    public String textLike(String model) {
        return model.substring(0, integer()) + text();
    }

    public Map<String, String> map() {
        Map<String, String> values = new HashMap<>();
        for (int left = integer(); left > 0; left--) {
            values.put(text(), text());
        }
        return values;
    }
}
