package org.harrow.engine.frontier;

import java.util.Arrays;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Packer;

/** The frontier's sums. Guarded by its lock. */
final class FrontierCounts {
    private static final String RECORD = "frontier";

    long nextSerial;
    int queues;
    long entries;
    /** Entries that a stronger claim on the same URL has replaced. */
    long superseded;

    long embeds;
    long pages;
    long parkedHosts;

    /** Queues that have a row in the schedule, and those of them that are held. */
    long scheduled;

    long held;
    private byte[] stored = new byte[0];

    FrontierCounts(CrawlState state) {
        state.recall(RECORD).ifPresent(in -> {
            nextSerial = in.number();
            queues = in.integer();
            entries = in.number();
            superseded = in.number();
            embeds = in.number();
            pages = in.number();
            parkedHosts = in.number();
            scheduled = in.number();
            held = in.number();
        });
    }

    long queued() {
        return entries - Math.clamp(superseded, 0, entries);
    }

    void flush(CrawlState state) {
        Packer out =
                new Packer().number(nextSerial).number(queues).number(entries).number(superseded);
        out.number(embeds).number(pages).number(parkedHosts).number(scheduled).number(held);
        if (!Arrays.equals(out.toBytes(), stored)) {
            stored = out.toBytes();
            state.remember(RECORD, out);
        }
    }
}
