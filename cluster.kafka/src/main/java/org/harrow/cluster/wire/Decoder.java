package org.harrow.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.harrow.api.control.RefusedException;

/** Reads what an {@link Encoder} wrote. For one thread. */
public final class Decoder {
    private final ByteBuffer bytes;

    public Decoder(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    /** Reads a whole message, or says which one cannot be read. */
    static <T> T read(ConsumerRecord<String, byte[]> message, Function<Decoder, T> reader) {
        String place =
                "the message at offset " + message.offset() + " of " + message.topic() + "-" + message.partition();
        try {
            Decoder in = new Decoder(Objects.requireNonNullElse(message.value(), new byte[0]));
            if (in.number() != Encoder.VERSION) {
                throw new RefusedException(place + " is not from this version of Harrow");
            }
            return reader.apply(in);
        } catch (BufferUnderflowException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | ArithmeticException e) {
            throw new RefusedException(place + " is damaged", e);
        }
    }

    public boolean hasMore() {
        return bytes.hasRemaining();
    }

    public long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int integer() {
        return Math.toIntExact(number());
    }

    public boolean flag() {
        return number() != 0;
    }

    public String text() {
        return new String(block(), UTF_8);
    }

    public byte[] block() {
        byte[] block = new byte[Objects.checkIndex(integer(), bytes.remaining() + 1)];
        bytes.get(block);
        return block;
    }

    public Map<String, String> map() {
        Map<String, String> values = new TreeMap<>();
        for (int left = integer(); left > 0; left--) {
            values.put(text(), text());
        }
        return values;
    }
}
