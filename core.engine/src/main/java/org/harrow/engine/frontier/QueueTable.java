package org.harrow.engine.frontier;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Table;

/** The hosts' queues on disk, with the active and the recently used ones in memory. Guarded by the frontier's lock. */
final class QueueTable {
    private static final int MAX_IDLE_IN_MEMORY = 10_000;

    private final Table table;
    private final FrontierCounts counts;
    private final QueueEntries entries;
    private final Map<String, HostQueue> active = new HashMap<>();
    private final LinkedHashMap<String, HostQueue> idle = new LinkedHashMap<>(16, 0.75f, true);
    private final List<HostQueue> changed = new ArrayList<>();

    QueueTable(CrawlState state, FrontierCounts counts, QueueEntries entries) {
        this.entries = entries;
        this.table = state.table("hosts");
        this.counts = counts;
    }

    /** The URL's queue, to be changed; it is made if it is new. */
    HostQueue edit(WebUrl url) {
        String key = Surt.queueKey(url);
        HostQueue queue = peek(key)
                .orElseGet(() -> new HostQueue(key, ++counts.queues, url.isHttp() ? url.authority() : url.host()));
        return keep(queue);
    }

    HostQueue edit(String key) {
        return keep(peek(key).orElseThrow());
    }

    /** The queue, only to be read. */
    Optional<HostQueue> peek(String key) {
        HostQueue queue = active.get(key);
        queue = queue != null ? queue : idle.get(key);
        return queue != null
                ? Optional.of(queue)
                : Optional.ofNullable(table.get(Keys.of(key))).map(record -> HostQueue.unpack(key, record));
    }

    void changed(HostQueue queue) {
        if (!queue.dirty) {
            queue.dirty = true;
            changed.add(queue);
        }
    }

    void activate(HostQueue queue) {
        queue.turn = new Turn();
        idle.remove(queue.key);
        active.put(queue.key, queue);
    }

    void deactivate(HostQueue queue) {
        queue.turn = null;
        active.remove(queue.key);
        keep(queue);
    }

    int activeCount() {
        return active.size();
    }

    List<String> activeKeys() {
        return List.copyOf(active.keySet());
    }

    /** Every queue as of the last commit, by key. Needs no lock. */
    Stream<HostQueue> stored() {
        return table.scan(Keys.FIRST).map(row -> HostQueue.unpack(Keys.text(row.key()), row.value()));
    }

    void flush() {
        changed.forEach(this::write);
        changed.clear();
    }

    private HostQueue keep(HostQueue queue) {
        if (queue.turn == null && idle.put(queue.key, queue) == null && idle.size() > MAX_IDLE_IN_MEMORY) {
            write(idle.pollFirstEntry().getValue());
        }
        changed(queue);
        return queue;
    }

    private void write(HostQueue queue) {
        if (queue.dirty) {
            queue.dirty = false;
            entries.flush(queue);
            table.put(Keys.of(queue.key), queue.pack());
        }
    }
}
