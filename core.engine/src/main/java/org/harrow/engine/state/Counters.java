package org.harrow.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Named sums of any number, kept on disk; only what changed since the last commit is in memory. */
public final class Counters {
    /** A counter's name within its group, and its value. */
    public record Count(String name, long value) {}

    private final Table table;
    private final Map<String, Long> pending = new ConcurrentHashMap<>();

    public Counters(CrawlState state) {
        this.table = state.table("counters");
        state.beforeCommit(this::flush);
    }

    /** From any thread. */
    public void add(String group, String name, long amount) {
        pending.merge(group + '\0' + name, amount, Long::sum);
    }

    /** As of the last commit. */
    public long get(String group, String name) {
        return stored(Keys.of(group + '\0' + name));
    }

    /** A group's counters by name, as of the last commit. */
    public Stream<Count> group(String group) {
        return table.scan(Keys.of(group + '\0'))
                .map(row -> new Count(
                        Keys.text(row.key()).substring(group.length() + 1), new Unpacker(row.value()).number()));
    }

    private void flush() {
        for (String name : List.copyOf(pending.keySet())) {
            byte[] key = Keys.of(name);
            table.put(
                    key,
                    new Packer()
                            .number(stored(key) + requireNonNull(pending.remove(name)))
                            .toBytes());
        }
    }

    private long stored(byte[] key) {
        byte[] value = table.get(key);
        return value == null ? 0 : new Unpacker(value).number();
    }
}
