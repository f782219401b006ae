package org.harrow.engine.frontier;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;
import org.jspecify.annotations.Nullable;

/** One host's queue: its size, schedule, health and totals. Its URIs are in {@link QueueEntries}. Guarded by the frontier's lock. */
final class HostQueue {
    static final long UNSCHEDULED = 0;
    /** The schedule's time for a queue that waits for the operator: to unpause it, raise a limit or run again. */
    static final long HELD = Long.MAX_VALUE;

    final String key;
    final int id;
    final String host;
    long size;
    long scheduledAt = UNSCHEDULED;
    /** The end of the politeness gap, in epoch milliseconds. */
    long notBefore;

    boolean paused;
    /** Why it is held, or why {@link #notBefore} is more than politeness. */
    String waitsFor = "";

    final HostHealth health;
    final HostTotals totals;
    /** Present while the queue is in the active set. */
    @Nullable
    Turn turn;

    /** Batches of its entries that have changed since they were written, by position. */
    final NavigableMap<Long, Batch> unwritten = new TreeMap<>();
    /** Those of them that have never been written. */
    final Set<Long> growing = new TreeSet<>();

    boolean dirty;

    HostQueue(String key, int id, String host) {
        this(key, id, host, new HostHealth(), new HostTotals());
    }

    private HostQueue(String key, int id, String host, HostHealth health, HostTotals totals) {
        this.key = key;
        this.id = id;
        this.host = host;
        this.health = health;
        this.totals = totals;
    }

    Turn turn() {
        return requireNonNull(turn);
    }

    byte[] pack() {
        Packer out = new Packer().number(id).text(host);
        health.pack(out);
        totals.pack(out);
        return out.number(size)
                .number(scheduledAt)
                .number(notBefore)
                .flag(paused)
                .text(waitsFor)
                .toBytes();
    }

    static HostQueue unpack(String key, byte[] record) {
        Unpacker in = new Unpacker(record);
        HostQueue queue = new HostQueue(key, in.integer(), in.text(), HostHealth.unpack(in), HostTotals.unpack(in));
        queue.size = in.number();
        queue.scheduledAt = in.number();
        queue.notBefore = in.number();
        queue.paused = in.flag();
        queue.waitsFor = in.text();
        return queue;
    }
}
