package org.harrow.engine.state;

import com.sleepycat.je.Cursor;
import com.sleepycat.je.CursorConfig;
import com.sleepycat.je.Database;
import com.sleepycat.je.DatabaseEntry;
import com.sleepycat.je.Get;
import com.sleepycat.je.LockMode;
import com.sleepycat.je.OperationStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorted keys and values in the {@link CrawlState}. Reads see what is not committed yet. Writes must be made inside
 * {@link CrawlState#atomically}. For engine threads only.
 */
public final class Table {
    private static final int BATCH = 512;

    /** One key and its value. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are passed on, never compared.
    public record Row(byte[] key, byte[] value) {}

    private final Database database;
    private final CrawlState state;

    Table(Database database, CrawlState state) {
        this.database = database;
        this.state = state;
    }

    public byte @Nullable [] get(byte[] key) {
        DatabaseEntry value = new DatabaseEntry();
        OperationStatus found = database.get(null, new DatabaseEntry(key), value, LockMode.READ_UNCOMMITTED);
        return found == OperationStatus.SUCCESS ? value.getData() : null;
    }

    public void put(byte[] key, byte[] value) {
        database.put(state.transaction(), new DatabaseEntry(key), new DatabaseEntry(value));
    }

    public void remove(byte[] key) {
        database.delete(state.transaction(), new DatabaseEntry(key));
    }

    /** Up to {@code limit} rows from {@code from} on, as long as their keys start with {@code prefix}. */
    public List<Row> rows(byte[] prefix, byte[] from, int limit) {
        return read(prefix, from, limit, new DatabaseEntry());
    }

    /** As {@link #rows}, without reading values from disk. */
    public List<byte[]> keys(byte[] prefix, byte[] from, int limit) {
        DatabaseEntry noValue = new DatabaseEntry();
        noValue.setPartial(0, 0, true);
        return read(prefix, from, limit, noValue).stream().map(Row::key).toList();
    }

    /** The rows whose keys start with the prefix, read in batches: no cursor is open while the caller works. */
    public Stream<Row> scan(byte[] prefix) {
        return Stream.iterate(
                        rows(prefix, prefix, BATCH),
                        batch -> !batch.isEmpty(),
                        batch ->
                                batch.size() < BATCH ? List.of() : rows(prefix, Keys.after(batch.getLast().key), BATCH))
                .flatMap(List::stream);
    }

    private List<Row> read(byte[] prefix, byte[] from, int limit, DatabaseEntry value) {
        List<Row> rows = new ArrayList<>();
        try (Cursor cursor = database.openCursor(null, CursorConfig.READ_UNCOMMITTED)) {
            DatabaseEntry key = new DatabaseEntry(from);
            for (Get step = Get.SEARCH_GTE;
                    rows.size() < limit
                            && cursor.get(key, value, step, null) != null
                            && startsWith(key.getData(), prefix);
                    step = Get.NEXT) {
                rows.add(new Row(key.getData(), value.getData()));
            }
        }
        return rows;
    }

    private static boolean startsWith(byte[] key, byte[] prefix) {
        return key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
    }
}
