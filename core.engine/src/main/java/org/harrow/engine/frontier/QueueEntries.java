package org.harrow.engine.frontier;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Role;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Table;

/**
 * The queued URIs of all hosts, by queue number and position. A position sorts by role, then priority, then arrival; the
 * entries of a patch come before all others. An entry stays until its URI is done, so a crash loses none. Entries that
 * arrive together are stored as one {@link Batch}, under its first position, and changes to a batch wait in its queue
 * until that is written. Guarded by the frontier's lock.
 */
final class QueueEntries {
    private static final int MAX_UNWRITTEN = 4;
    private static final int SERIAL_BITS = 48;
    private static final int ROLE_SHIFT = SERIAL_BITS + 8;
    private static final long NOT_PATCH = 1L << (ROLE_SHIFT + 4);

    /** A URI and its place. */
    record Entry(long position, QueuedUri uri) {}

    private final Table table;
    private final SeedTable seeds;
    private final FrontierCounts counts;

    QueueEntries(CrawlState state, SeedTable seeds, FrontierCounts counts) {
        this.table = state.table("queued");
        this.seeds = seeds;
        this.counts = counts;
    }

    static boolean isPatch(long position) {
        return position < NOT_PATCH;
    }

    void add(HostQueue queue, QueuedUri uri, boolean patch) {
        Candidate candidate = uri.candidate();
        long role = switch (candidate.role()) {
            case PREREQUISITE, EMBED -> 0;
            case PAGE -> candidate.hops().length() == 0 || candidate.hops().endsWith(Hop.REDIRECT) ? 1 : 2;
            case SITEMAP -> 3;
            case GUESS -> 4;
        };
        // Among pages, priority counts before whether one is a seed or a redirect; one tried before goes last.
        boolean triedBefore =
                candidate.attributes().get(QueuedUri.EARLIER_ATTEMPTS).isPresent();
        long band = role == 0 ? 0 : Math.max(role, 2);
        long urgency = triedBefore ? 255 : Candidate.MAX_PRIORITY - candidate.priority() + (role == 1 ? 0 : 1);
        append(queue, (patch ? 0 : NOT_PATCH) | band << ROLE_SHIFT | urgency << SERIAL_BITS, uri.pack());
        count(queue, uri, 1);
    }

    void remove(HostQueue queue, Entry entry) {
        long start = batchStart(entry.position);
        Batch batch = batch(queue, start).orElseThrow();
        batch.remove((int) (entry.position - start));
        queue.unwritten.put(start, batch);
        if (queue.turn != null) {
            if (batch.nextFilled(0) < 0) {
                queue.turn.head.removed(start);
            }
            if (queue.turn.current == entry.position) {
                queue.turn.entryLeft();
            }
        }
        if (batch.nextFilled(0) < 0 || queue.unwritten.size() > MAX_UNWRITTEN) {
            write(queue, start);
        }
        count(queue, entry.uri, -1);
    }

    /** The entry that an active queue is trying again, or else its first. */
    Optional<Entry> next(HostQueue queue) {
        Turn turn = queue.turn();
        if (turn.current != Turn.NONE) {
            return at(queue, turn.current);
        }
        long from = turn.head.readFrom();
        if (from != Long.MAX_VALUE) {
            flush(queue);
            List<byte[]> keys = table.keys(prefix(queue), Keys.of(queue.id, from), QueueHead.CAPACITY);
            turn.head.fill(keys.stream().mapToLong(Keys::lastNumber).toArray());
        }
        long start = turn.head.first();
        return start == Turn.NONE
                ? Optional.empty()
                : batch(queue, start).flatMap(batch -> entry(batch, start, batch.nextFilled(0)));
    }

    Optional<Entry> at(HostQueue queue, long position) {
        long start = batchStart(position);
        return batch(queue, start).flatMap(batch -> entry(batch, start, (int) (position - start)));
    }

    /** As of the last commit or later. Needs no lock; an entry may be gone by the time that it is seen. */
    Stream<Entry> all(Predicate<QueuedUri.Outline> wanted) {
        return table.scan(Keys.FIRST).flatMap(row -> {
            Batch batch = Batch.unpack(row.value());
            return batch.filled()
                    .filter(slot ->
                            wanted.test(QueuedUri.Outline.unpack(batch.get(slot).orElseThrow(), seeds)))
                    .mapToObj(slot ->
                            entry(batch, Keys.lastNumber(row.key()), slot).orElseThrow());
        });
    }

    /** Writes the queue's changed batches. */
    void flush(HostQueue queue) {
        while (!queue.unwritten.isEmpty()) {
            write(queue, queue.unwritten.firstKey());
        }
    }

    /** Joins the last batch of its kind only while that is new, so a stored batch is not rewritten to grow. */
    private void append(HostQueue queue, long kind, byte[] record) {
        Long start = queue.unwritten.lowerKey(kind + (1L << SERIAL_BITS));
        if (start == null || start < kind || !queue.growing.contains(start)) {
            start = kind + counts.nextSerial;
            counts.nextSerial += Batch.SLOTS;
            queue.unwritten.put(start, new Batch());
            queue.growing.add(start);
            if (queue.turn != null) {
                queue.turn.head.added(start);
            }
        }
        Batch batch = requireNonNull(queue.unwritten.get(start));
        batch.add(record);
        if (batch.isFull() || queue.unwritten.size() > MAX_UNWRITTEN) {
            write(queue, start);
        }
    }

    private void write(HostQueue queue, long start) {
        Batch batch = requireNonNull(queue.unwritten.remove(start));
        boolean stored = !queue.growing.remove(start);
        if (batch.nextFilled(0) >= 0) {
            table.put(Keys.of(queue.id, start), batch.pack());
        } else if (stored) {
            table.remove(Keys.of(queue.id, start));
        }
    }

    private Optional<Batch> batch(HostQueue queue, long start) {
        return Optional.ofNullable(queue.unwritten.get(start))
                .or(() ->
                        Optional.ofNullable(table.get(Keys.of(queue.id, start))).map(Batch::unpack));
    }

    private Optional<Entry> entry(Batch batch, long start, int slot) {
        return batch.get(slot).map(record -> new Entry(start + slot, QueuedUri.unpack(record, seeds)));
    }

    private static long batchStart(long position) {
        return position & -Batch.SLOTS;
    }

    private void count(HostQueue queue, QueuedUri uri, int change) {
        queue.size += change;
        counts.entries += change;
        if (uri.candidate().role() == Role.EMBED) {
            counts.embeds += change;
        }
        if (!uri.candidate().isSeed()) {
            var _ = seeds.update(uri.seedId(), outcome -> outcome.add(SeedOutcome.Figure.LEFT, change));
        }
    }

    private static byte[] prefix(HostQueue queue) {
        return Arrays.copyOf(Keys.of(queue.id, 0), Integer.BYTES);
    }
}
