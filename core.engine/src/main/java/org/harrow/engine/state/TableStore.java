package org.harrow.engine.state;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.harrow.api.plugin.Store;

/** A service's {@link Store}: the keys of one table that start with the store's name. */
record TableStore(CrawlState state, Table table, String name) implements Store {
    @Override
    public Optional<byte[]> get(String key) {
        return EngineThreads.call(() -> Optional.ofNullable(table.get(qualified(key))));
    }

    @Override
    public void put(String key, byte[] value) {
        byte[] copy = value.clone();
        EngineThreads.run(() -> state.atomically(() -> table.put(qualified(key), copy)));
    }

    @Override
    public void remove(String key) {
        EngineThreads.run(() -> state.atomically(() -> table.remove(qualified(key))));
    }

    @Override
    public void scan(String prefix, BiPredicate<String, byte[]> visitor) {
        byte[] start = qualified(prefix);
        byte[] from = start;
        // Most scans want a few rows, so batches start small.
        for (int limit = 8; ; limit = Math.min(limit * 4, 512)) {
            List<Table.Row> rows = read(start, from, limit);
            for (Table.Row row : rows) {
                if (!visitor.test(Keys.text(row.key()).substring(name.length() + 1), row.value())) {
                    return;
                }
                from = Keys.after(row.key());
            }
            if (rows.size() < limit) {
                return;
            }
        }
    }

    private List<Table.Row> read(byte[] prefix, byte[] from, int limit) {
        return EngineThreads.call(() -> table.rows(prefix, from, limit));
    }

    private byte[] qualified(String key) {
        return Keys.of(name + '\0' + key);
    }
}
