package org.harrow.engine.frontier;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Role;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Table;

/**
 * The queued URIs of all hosts, by queue number and position. A position sorts by role, then priority, then arrival; the
 * entries of a patch come before all others. An entry stays until its URI is done, so a crash loses none. Guarded by the
 * frontier's lock.
 */
final class QueueEntries {
    private static final int SERIAL_BITS = 44;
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
        long position = (patch ? 0 : NOT_PATCH) | band << ROLE_SHIFT | urgency << SERIAL_BITS | counts.nextSerial++;
        table.put(Keys.of(queue.id, position), uri.pack());
        if (queue.turn != null) {
            queue.turn.head.added(position);
        }
        count(queue, uri, 1);
    }

    void remove(HostQueue queue, Entry entry) {
        table.remove(Keys.of(queue.id, entry.position));
        if (queue.turn != null) {
            queue.turn.head.removed(entry.position);
            if (queue.turn.current == entry.position) {
                queue.turn.entryLeft();
            }
        }
        count(queue, entry.uri, -1);
    }

    /** The entry that an active queue is trying again, or else its first. */
    Optional<Entry> next(HostQueue queue) {
        Turn turn = queue.turn();
        long from = turn.head.readFrom();
        if (from != Long.MAX_VALUE) {
            List<byte[]> keys = table.keys(prefix(queue), Keys.of(queue.id, from), QueueHead.CAPACITY);
            turn.head.fill(keys.stream().mapToLong(Keys::lastNumber).toArray());
        }
        long position = turn.current != Turn.NONE ? turn.current : turn.head.first();
        return position == Turn.NONE ? Optional.empty() : at(queue, position);
    }

    Optional<Entry> at(HostQueue queue, long position) {
        byte[] record = table.get(Keys.of(queue.id, position));
        return record == null ? Optional.empty() : Optional.of(new Entry(position, QueuedUri.unpack(record, seeds)));
    }

    /** Needs no lock; an entry may be gone by the time that it is seen. */
    Stream<Entry> all() {
        return table.scan(Keys.FIRST)
                .map(row -> new Entry(Keys.lastNumber(row.key()), QueuedUri.unpack(row.value(), seeds)));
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
