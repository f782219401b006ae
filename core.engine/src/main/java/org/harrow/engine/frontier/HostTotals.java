package org.harrow.engine.frontier;

import java.util.Arrays;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/** What has been done on one host. Guarded by the frontier's lock, unless it was read for a report. */
public final class HostTotals {
    /** What is counted for each host. */
    public enum Figure {
        DONE,
        URLS,
        BYTES,
        PAGES,
        ROBOTS_EXCLUDED,
        DUPLICATE_URLS,
        DUPLICATE_BYTES,
        NOT_MODIFIED_URLS,
        NOT_MODIFIED_BYTES
    }

    private static final int FIGURES = Figure.values().length;

    private final long[] figures = new long[FIGURES];

    @SuppressWarnings("EnumOrdinal") // An array takes a fraction of an EnumMap's memory, for a million hosts.
    public long get(Figure figure) {
        return figures[figure.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal") // As above.
    public void add(Figure figure, long amount) {
        figures[figure.ordinal()] += amount;
    }

    void pack(Packer out) {
        for (long figure : figures) {
            out.number(figure);
        }
    }

    static HostTotals unpack(Unpacker in) {
        HostTotals totals = new HostTotals();
        Arrays.setAll(totals.figures, _ -> in.number());
        return totals;
    }
}
