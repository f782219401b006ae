package org.harrow.engine.frontier.seen;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cells in memory, by open addressing. */
final class CellTable {
    private long[] slots = new long[32];
    private int size;

    /** The cell with the same fingerprint. */
    @Nullable
    Cell get(Cell key) {
        int at = slotOf(key);
        return slots[at] == 0 ? null : new Cell(slots[at], slots[at + 1]);
    }

    /** Returns whether the fingerprint is new. */
    boolean put(Cell cell) {
        if (size * 8 >= slots.length * 3) {
            List<Cell> cells = cells();
            slots = new long[slots.length * 2];
            size = 0;
            cells.forEach(this::put);
        }
        int at = slotOf(cell);
        boolean added = slots[at] == 0;
        slots[at] = cell.high();
        slots[at + 1] = cell.low();
        size += added ? 1 : 0;
        return added;
    }

    List<Cell> cells() {
        List<Cell> cells = new ArrayList<>(size);
        for (int at = 0; at < slots.length; at += 2) {
            if (slots[at] != 0) {
                cells.add(new Cell(slots[at], slots[at + 1]));
            }
        }
        return cells;
    }

    private int slotOf(Cell key) {
        int mask = slots.length - 2;
        int at = (int) key.high() & mask;
        while (slots[at] != 0 && key.compareTo(slots[at], slots[at + 1]) != 0) {
            at = (at + 2) & mask;
        }
        return at;
    }
}
