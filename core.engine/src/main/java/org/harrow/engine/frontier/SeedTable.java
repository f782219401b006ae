package org.harrow.engine.frontier;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.LruCache;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Table;
import org.harrow.engine.state.Unpacker;

/**
 * The launch's seeds by number, and what has become of each. Queued URIs hold only the number, so a seed's options and
 * attributes are stored once. Any engine thread may call it; changes need an atomic section.
 */
public final class SeedTable {
    private static final String RECORD = "seeds";
    private static final int MAX_ATTRIBUTE_NAMES = 200;
    private static final int MAX_KEPT_OUTCOMES = 5000;

    /**
     * A seed and its number.
     *
     * @param listed false for a seed that only labels URIs which the operator scheduled
     */
    public record Entry(long id, Seed seed, boolean listed) {}

    private final Table seeds;
    private final Table outcomes;
    private final LruCache<Long, Seed> recent = new LruCache<>(20_000);
    /** The outcomes that were read or changed lately, and all since the last commit. */
    private final Map<Long, SeedOutcome> inUse = new HashMap<>();

    private final Set<Long> changed = new HashSet<>();
    private final Set<String> attributeNames = new TreeSet<>();
    /** The batch that the next seed joins. */
    private Batch newest;

    private long lastId;
    private long storedId;

    public SeedTable(CrawlState state) {
        this.seeds = state.table("seeds");
        this.outcomes = state.table("seed-outcomes");
        state.recall(RECORD).ifPresent(in -> {
            lastId = in.number();
            for (int left = in.integer(); left > 0; left--) {
                attributeNames.add(in.text());
            }
        });
        this.storedId = lastId;
        this.newest = lastId % Batch.SLOTS == 0 ? new Batch() : storedBatch(batchOf(lastId));
        state.beforeCommit(() -> flush(state));
    }

    public synchronized long add(Seed seed, boolean listed) {
        Packer out = new Packer()
                .flag(listed)
                .text(seed.url().href())
                .text(seed.source())
                .number(seed.priority());
        newest.add(out.text(seed.sheet())
                .map(seed.overrides())
                .map(seed.attributes())
                .toBytes());
        lastId++;
        if (lastId % Batch.SLOTS == 0) {
            seeds.put(Keys.of(batchOf(lastId)), newest.pack());
            newest = new Batch();
        }
        if (attributeNames.size() < MAX_ATTRIBUTE_NAMES) {
            attributeNames.addAll(seed.attributes().keySet());
        }
        return lastId;
    }

    /** The names that the seeds' attributes have, for the columns of a report. */
    public synchronized List<String> attributeNames() {
        return List.copyOf(attributeNames);
    }

    synchronized long nextId() {
        return lastId + 1;
    }

    public Seed seed(long id) {
        return recent.get(id, _ -> entries(batchOf(id), id).findFirst().orElseThrow().seed);
    }

    /** In the order in which they were added. */
    public Stream<Entry> all() {
        return LongStream.iterate(1, first -> first < nextId(), first -> first + Batch.SLOTS)
                .boxed()
                .flatMap(first -> entries(batchOf(first), first));
    }

    /** Reads the outcome of a seed that is being crawled. The function must neither change nor keep it. */
    public synchronized <T> T read(long id, Function<SeedOutcome, T> question) {
        return question.apply(inUse.computeIfAbsent(id, this::stored));
    }

    /** Changes a seed's outcome, which the function must not keep. */
    public synchronized <T> T update(long id, Function<SeedOutcome, T> change) {
        changed.add(id);
        return read(id, change);
    }

    /** A copy of a seed's outcome. */
    public synchronized SeedOutcome outcome(long id) {
        SeedOutcome current = inUse.get(id);
        return current == null ? stored(id) : SeedOutcome.unpack(current.pack());
    }

    private SeedOutcome stored(long id) {
        byte[] record = outcomes.get(Keys.of(id));
        return record == null ? new SeedOutcome() : SeedOutcome.unpack(record);
    }

    private synchronized void flush(CrawlState state) {
        changed.forEach(id -> outcomes.put(Keys.of(id), read(id, SeedOutcome::pack)));
        changed.clear();
        if (inUse.size() > MAX_KEPT_OUTCOMES) {
            inUse.clear();
        }
        if (storedId != lastId) {
            storedId = lastId;
            if (lastId % Batch.SLOTS != 0) {
                seeds.put(Keys.of(batchOf(lastId)), newest.pack());
            }
            Packer out = new Packer().number(lastId).number(attributeNames.size());
            attributeNames.forEach(out::text);
            state.remember(RECORD, out);
        }
    }

    /** The seeds of a batch, from that one on. */
    private Stream<Entry> entries(long number, long from) {
        Batch batch = batch(number);
        long first = number * Batch.SLOTS + 1;
        return batch.filled()
                .filter(slot -> first + slot >= from)
                .mapToObj(slot -> unpack(first + slot, batch.get(slot).orElseThrow()));
    }

    private synchronized Batch batch(long number) {
        return number == batchOf(lastId + 1) ? Batch.unpack(newest.pack()) : storedBatch(number);
    }

    private Batch storedBatch(long number) {
        return Batch.unpack(requireNonNull(seeds.get(Keys.of(number))));
    }

    private static long batchOf(long id) {
        return (id - 1) / Batch.SLOTS;
    }

    private static Entry unpack(long id, byte[] record) {
        Unpacker in = new Unpacker(record);
        boolean listed = in.flag();
        Seed seed = new Seed(WebUrl.parse(in.text()), in.text(), in.integer(), false, in.text(), in.map(), in.map());
        return new Entry(id, seed, listed);
    }
}
