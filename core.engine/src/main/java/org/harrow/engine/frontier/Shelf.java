package org.harrow.engine.frontier;

import java.util.stream.Stream;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Table;

/** URIs that wait on disk outside the queues, in order of arrival. Any engine thread may call it; changes need an atomic section. */
public final class Shelf {
    /** A URI on the shelf. */
    public record Item(long serial, QueuedUri uri) {}

    private final Table table;
    private final SeedTable seeds;
    private long nextSerial;
    private long size;
    private boolean dirty;

    public Shelf(CrawlState state, SeedTable seeds, String name) {
        this.table = state.table(name);
        this.seeds = seeds;
        state.recall(name).ifPresent(in -> {
            nextSerial = in.number();
            size = in.number();
        });
        state.beforeCommit(() -> flush(state, name));
    }

    public synchronized void add(QueuedUri uri) {
        table.put(Keys.of(nextSerial++), uri.pack());
        size++;
        dirty = true;
    }

    /** Returns false if it is gone already. */
    public synchronized boolean remove(Item item) {
        if (table.get(Keys.of(item.serial)) == null) {
            return false;
        }
        table.remove(Keys.of(item.serial));
        size--;
        dirty = true;
        return true;
    }

    public synchronized long size() {
        return size;
    }

    /** What is on the shelf now; what is added meanwhile is left out. */
    public synchronized Stream<Item> items() {
        long end = nextSerial;
        return table.scan(Keys.FIRST)
                .map(row -> new Item(Keys.lastNumber(row.key()), QueuedUri.unpack(row.value(), seeds)))
                .takeWhile(item -> item.serial < end);
    }

    private synchronized void flush(CrawlState state, String name) {
        if (dirty) {
            dirty = false;
            state.remember(name, new Packer().number(nextSerial).number(size));
        }
    }
}
