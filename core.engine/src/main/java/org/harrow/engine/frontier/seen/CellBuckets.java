package org.harrow.engine.frontier.seen;

import java.nio.ByteBuffer;
import java.util.List;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Table;

/**
 * Cells on disk, sorted, many to a record. A bucket's key is the greatest {@link Cell#high} that belongs in it, so JE's
 * own index is a hundredth of what it would be with a record for each.
 */
final class CellBuckets {
    private static final int MAX_BYTES = 192 * Cell.BYTES;
    private static final Table.Row EMPTY = new Table.Row(Keys.of(Long.MAX_VALUE), new byte[0]);

    private final Table table;
    private boolean empty;

    CellBuckets(Table table) {
        this.table = table;
        this.empty = table.keys(Keys.FIRST, Keys.FIRST, 1).isEmpty();
    }

    /** The value under that cell's fingerprint, or 0. */
    long get(Cell key) {
        ByteBuffer cells = ByteBuffer.wrap(bucketOf(key).value());
        int first = 0;
        int last = cells.capacity() / Cell.BYTES - 1;
        while (first <= last) {
            int middle = (first + last) >>> 1;
            Cell cell = Cell.read(cells.position(middle * Cell.BYTES));
            int order = key.compareTo(cell);
            if (order == 0) {
                return cell.value();
            } else if (order < 0) {
                last = middle - 1;
            } else {
                first = middle + 1;
            }
        }
        return 0;
    }

    /** Merges sorted cells in, writing each bucket once. A value of 0 removes its fingerprint. */
    void merge(List<Cell> sorted) {
        for (int start = 0; start < sorted.size(); ) {
            Table.Row bucket = bucketOf(sorted.get(start));
            long bound = Keys.lastNumber(bucket.key());
            int end = start;
            while (end < sorted.size() && sorted.get(end).high() <= bound) {
                end++;
            }
            write(merged(ByteBuffer.wrap(bucket.value()), sorted.subList(start, end)), bound);
            start = end;
        }
    }

    private static ByteBuffer merged(ByteBuffer old, List<Cell> changes) {
        ByteBuffer all = ByteBuffer.allocate(old.remaining() + changes.size() * Cell.BYTES);
        for (Cell change : changes) {
            while (old.hasRemaining()) {
                int order = change.compareTo(old.getLong(old.position()), old.getLong(old.position() + Long.BYTES));
                if (order < 0) {
                    break;
                }
                Cell passed = Cell.read(old);
                if (order > 0) {
                    passed.write(all);
                }
            }
            if (change.value() != 0) {
                change.write(all);
            }
        }
        return all.put(old).flip();
    }

    /** Halves what is too much for one bucket, though never between cells that the key cannot tell apart. */
    private void write(ByteBuffer cells, long bound) {
        int length = cells.remaining();
        int cut = length / 2 / Cell.BYTES * Cell.BYTES;
        while (length > MAX_BYTES && cut < length && cells.getLong(cut) == cells.getLong(cut - Cell.BYTES)) {
            cut += Cell.BYTES;
        }
        if (length > MAX_BYTES && cut < length) {
            // The upper half first, so that the last bucket exists before any other.
            write(cells.slice(cut, length - cut), bound);
            write(cells.slice(0, cut), cells.getLong(cut - Cell.BYTES));
        } else {
            byte[] bytes = new byte[length];
            cells.get(0, bytes);
            table.put(Keys.of(bound), bytes);
            empty = false;
        }
    }

    private Table.Row bucketOf(Cell key) {
        return empty ? EMPTY : table.rows(Keys.FIRST, Keys.of(key.high()), 1).getFirst();
    }
}
