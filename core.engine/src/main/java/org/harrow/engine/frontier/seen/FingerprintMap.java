package org.harrow.engine.frontier.seen;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * Small values by text key, of any number. Any engine thread may call it; changes need an atomic section.
 *
 * <p>Writing each change to its place would rewrite a page of the tree for every URL. So changes gather in memory, and a
 * commit only appends them to a log. When memory is full, its partitions are merged into the buckets in turn, which
 * spreads a bucket's rewriting over many changes. Opening replays the part of the log that is not merged yet.
 *
 * <p>A {@link #snapshot} replaces the log with one record for each partition, so that a look-up in a job at rest reads
 * only that one. A key's value is in the log if it is there, else in the snapshot, else in the buckets.
 */
public final class FingerprintMap {
    /** Values run from 0, which means absent, to below this. */
    public static final long VALUE_LIMIT = 1L << Cell.VALUE_BITS;

    private static final int PARTITION_BITS = 8;
    private static final int PARTITIONS = 1 << PARTITION_BITS;
    private static final int LOG_RECORD_BYTES = 1024 * Cell.BYTES;

    private final CrawlState state;
    private final String name;
    private final int capacity;
    private final MessageDigest sha256;
    private final CellBuckets buckets;
    private final Table log;
    private final Table snapshots;
    private final CellTable[] recent = new CellTable[PARTITIONS];
    /** For each partition, the first record of the log that may hold a change which its buckets lack. */
    private final long[] unmergedFrom = new long[PARTITIONS];

    private final ByteBuffer unlogged = ByteBuffer.allocate(LOG_RECORD_BYTES);
    private long nextRecord;
    private int nextToMerge;
    private int inMemory;
    private boolean merged;
    private boolean snapshotsLoaded;

    /** The log as it is stored, in a map that is only for look-ups. */
    private @Nullable List<Table.Row> unreplayed;

    private FingerprintMap(CrawlState state, String name, int capacity) {
        this.state = state;
        this.name = name;
        this.capacity = capacity;
        this.buckets = new CellBuckets(state.table(name));
        this.log = state.table(name + "-log");
        this.snapshots = state.table(name + "-snapshot");
        try {
            this.sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
        Arrays.setAll(recent, _ -> new CellTable());
        state.recall(name).ifPresent(in -> {
            nextToMerge = in.integer();
            Arrays.setAll(unmergedFrom, _ -> in.number());
        });
    }

    /** {@code capacity} is how many changes are kept in memory, at about 32 bytes each. */
    public static FingerprintMap open(CrawlState state, String name, int capacity) {
        FingerprintMap map = new FingerprintMap(state, name, capacity);
        state.atomically(map::replay);
        state.beforeCommit(map::flush);
        return map;
    }

    /** One that cannot be changed. Searching the log for a few keys takes a fraction of the time to replay it. */
    public static FingerprintMap forLookUps(CrawlState state, String name) {
        FingerprintMap map = new FingerprintMap(state, name, 0);
        map.unreplayed = map.log.scan(Keys.FIRST).toList();
        return map;
    }

    public synchronized long get(String key) {
        return valueOf(cell(key, 0));
    }

    public synchronized void put(String key, long value) {
        change(cell(key, value));
    }

    /** Returns the value that the key had. */
    public synchronized long putIfAbsent(String key, long value) {
        Cell cell = cell(key, value);
        long known = valueOf(cell);
        if (known == 0) {
            change(cell);
        }
        return known;
    }

    /** For the end of a run. It costs what is in memory, however large the map is. */
    public void snapshot() {
        state.atomically(this::writeSnapshots);
        while (state.atomically(this::trimLog)) {
            state.commitIfLarge();
        }
    }

    private synchronized void writeSnapshots() {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            List<Cell> cells = recent[partition].cells();
            if (!cells.isEmpty()) {
                // In one table's order they would crowd the same slots of the next, while that grows.
                Collections.shuffle(cells);
                ByteBuffer written = ByteBuffer.allocate(cells.size() * Cell.BYTES);
                cells.forEach(cell -> cell.write(written));
                snapshots.put(Keys.of(partition), written.array());
            }
        }
        appendToLog();
        Arrays.fill(unmergedFrom, nextRecord);
        merged = true;
    }

    private Cell cell(String key, long value) {
        return Cell.of(sha256.digest(Keys.of(key)), Objects.checkIndex(value, VALUE_LIMIT));
    }

    private long valueOf(Cell key) {
        Cell changed = unreplayed == null ? recent[partition(key)].get(key) : lastStored(unreplayed, key);
        return changed != null ? changed.value() : buckets.get(key);
    }

    /** The log loses only its oldest records, so a key's last entry in it is its latest change, merged or not. */
    private @Nullable Cell lastStored(List<Table.Row> logged, Cell key) {
        for (Table.Row row : logged.reversed()) {
            Cell found = key.lastIn(row.value());
            if (found != null) {
                return found;
            }
        }
        byte[] snapshot = snapshots.get(Keys.of(partition(key)));
        return snapshot == null ? null : key.lastIn(snapshot);
    }

    private void change(Cell cell) {
        if (unreplayed != null) {
            throw new IllegalStateException(name + " is open only for look-ups");
        }
        cell.write(unlogged);
        remember(cell);
        if (!unlogged.hasRemaining()) {
            appendToLog();
        }
    }

    private void remember(Cell cell) {
        inMemory += recent[partition(cell)].put(cell) ? 1 : 0;
        while (inMemory > capacity) {
            List<Cell> cells = recent[nextToMerge].cells();
            Collections.sort(cells);
            buckets.merge(cells);
            if (snapshotsLoaded) {
                snapshots.remove(Keys.of(nextToMerge));
            }
            inMemory -= cells.size();
            recent[nextToMerge] = new CellTable();
            unmergedFrom[nextToMerge] = Math.max(unmergedFrom[nextToMerge], nextRecord);
            nextToMerge = (nextToMerge + 1) % PARTITIONS;
            merged = true;
        }
    }

    private void replay() {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            byte[] snapshot = Objects.requireNonNullElse(snapshots.get(Keys.of(partition)), new byte[0]);
            for (ByteBuffer cells = ByteBuffer.wrap(snapshot); cells.hasRemaining(); ) {
                remember(Cell.read(cells));
            }
        }
        snapshotsLoaded = true;
        log.scan(Keys.FIRST).forEach(row -> {
            nextRecord = Keys.lastNumber(row.key());
            for (ByteBuffer cells = ByteBuffer.wrap(row.value()); cells.hasRemaining(); ) {
                Cell cell = Cell.read(cells);
                if (nextRecord >= unmergedFrom[partition(cell)]) {
                    remember(cell);
                }
            }
            nextRecord++;
        });
        nextRecord = Math.max(nextRecord, Arrays.stream(unmergedFrom).max().orElseThrow());
    }

    private void appendToLog() {
        if (unlogged.position() > 0) {
            log.put(Keys.of(nextRecord++), Arrays.copyOf(unlogged.array(), unlogged.position()));
            unlogged.clear();
        }
    }

    private synchronized void flush() {
        appendToLog();
        if (merged) {
            merged = false;
            Packer progress = new Packer().number(nextToMerge);
            Arrays.stream(unmergedFrom).forEach(progress::number);
            state.remember(name, progress);
            var _ = trimLog();
        }
    }

    /** Removes some of the records that no partition needs, oldest first. Returns whether there were any. */
    private synchronized boolean trimLog() {
        long needed = Arrays.stream(unmergedFrom).min().orElseThrow();
        List<byte[]> spent = log.keys(Keys.FIRST, Keys.FIRST, 1000).stream()
                .filter(key -> Keys.lastNumber(key) < needed)
                .toList();
        spent.forEach(log::remove);
        return !spent.isEmpty();
    }

    private static int partition(Cell cell) {
        return (int) (cell.high() >>> (Long.SIZE - 1 - PARTITION_BITS));
    }
}
