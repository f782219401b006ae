package org.harrow.engine.frontier;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.plugin.Status;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/** What has become of one seed and of all that was discovered from it. Guarded by the {@link SeedTable}. */
public final class SeedOutcome {
    /** The seed's own fetch, or that of a URL that it redirected to; {@link Status#UNTRIED} while that is queued. */
    public record Fetch(String url, int status) {}

    /** What is counted for each seed. */
    public enum Figure {
        PAGES,
        BYTES,
        EMBEDS_MISSING,
        EMBEDS_BLOCKED,
        TRAP_CUTS,
        /** Queued URIs, the seed itself aside. */
        LEFT,
        OVER_BUDGET
    }

    private final List<Fetch> fetches = new ArrayList<>();
    private final Map<Figure, Long> figures = new EnumMap<>(Figure.class);
    private String reason = "";
    private long joinedSeed;
    private boolean captured;
    private boolean missed;
    private boolean withdrawn;

    public List<Fetch> fetches() {
        return List.copyOf(fetches);
    }

    public long get(Figure figure) {
        return figures.getOrDefault(figure, 0L);
    }

    public long add(Figure figure, long amount) {
        return figures.merge(figure, amount, Long::sum);
    }

    /** Why the last fetch failed, or "". */
    public String reason() {
        return reason;
    }

    /** The number of another seed that this one's redirects led to, or 0. */
    public long joinedSeed() {
        return joinedSeed;
    }

    public boolean isWithdrawn() {
        return withdrawn;
    }

    /** Records the fetch that is so many redirects away from the seed. */
    public SeedOutcome fetched(int redirects, WebUrl url, int status, String why) {
        fetches.subList(Math.min(redirects, fetches.size()), fetches.size()).clear();
        fetches.add(new Fetch(url.href(), status));
        reason = why;
        return this;
    }

    public SeedOutcome join(long seedId) {
        joinedSeed = seedId;
        return this;
    }

    /** Returns whether this is news. */
    public boolean markCaptured() {
        boolean before = captured;
        captured = true;
        return !before;
    }

    /** Records whether the seed's last fetch failed, and returns by how much that changes the number of missed seeds. */
    public int markMissed(boolean failed) {
        boolean before = missed;
        missed = failed && !captured;
        return Boolean.compare(missed, before);
    }

    /** Returns whether it had been captured. */
    public boolean withdraw() {
        withdrawn = true;
        return captured;
    }

    byte[] pack() {
        Packer out = new Packer()
                .text(reason)
                .number(joinedSeed)
                .flag(captured)
                .flag(missed)
                .flag(withdrawn);
        for (Figure figure : Figure.values()) {
            out.number(get(figure));
        }
        out.number(fetches.size());
        fetches.forEach(fetch -> out.text(fetch.url).number(fetch.status));
        return out.toBytes();
    }

    static SeedOutcome unpack(byte[] record) {
        Unpacker in = new Unpacker(record);
        SeedOutcome outcome = new SeedOutcome();
        outcome.reason = in.text();
        outcome.joinedSeed = in.number();
        outcome.captured = in.flag();
        outcome.missed = in.flag();
        outcome.withdrawn = in.flag();
        for (Figure figure : Figure.values()) {
            outcome.figures.put(figure, in.number());
        }
        for (int left = in.integer(); left > 0; left--) {
            outcome.fetches.add(new Fetch(in.text(), in.integer()));
        }
        return outcome;
    }
}
