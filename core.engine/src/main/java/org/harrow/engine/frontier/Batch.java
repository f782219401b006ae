package org.harrow.engine.frontier;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/**
 * Up to {@value #SLOTS} small records that are stored as one, each in a numbered slot. What JE adds to a record, in
 * bytes and in time, is several times a queued URI's own size. For one thread at a time.
 */
final class Batch {
    static final int SLOTS = 32;

    private static final int FULL_BYTES = 4096;
    private static final byte[] VACANT = new byte[0];

    private final List<byte[]> records = new ArrayList<>(2);
    private int bytes;

    /** Returns the record's slot. */
    int add(byte[] record) {
        records.add(record);
        bytes += record.length;
        return records.size() - 1;
    }

    Optional<byte[]> get(int slot) {
        return slot < records.size() && records.get(slot).length > 0
                ? Optional.of(records.get(slot))
                : Optional.empty();
    }

    void remove(int slot) {
        records.set(slot, VACANT);
    }

    /** The first slot from that one on that holds a record, or -1. */
    int nextFilled(int from) {
        for (int slot = from; slot < records.size(); slot++) {
            if (records.get(slot).length > 0) {
                return slot;
            }
        }
        return -1;
    }

    IntStream filled() {
        return IntStream.iterate(nextFilled(0), slot -> slot >= 0, slot -> nextFilled(slot + 1));
    }

    boolean isFull() {
        return records.size() == SLOTS || bytes >= FULL_BYTES;
    }

    byte[] pack() {
        Packer out = new Packer().number(records.size());
        records.forEach(out::bytes);
        return out.toBytes();
    }

    static Batch unpack(byte[] stored) {
        Unpacker in = new Unpacker(stored);
        Batch batch = new Batch();
        for (int left = in.integer(); left > 0; left--) {
            batch.add(in.bytes());
        }
        return batch;
    }
}
