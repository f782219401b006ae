package org.harrow.engine.frontier;

import org.harrow.api.plugin.Candidate;
import org.harrow.engine.frontier.seen.FingerprintMap;
import org.harrow.engine.state.CrawlState;

/**
 * Every URL that has been queued, by its canonical form. Changes are guarded by the frontier's lock.
 *
 * <p>A queued URL may be found again with a stronger claim: a guess as a link, a link as an embed. It is then queued
 * again, and the weaker entry is dropped when its turn comes.
 */
final class SeenSet {
    static final int GUESS = 1;
    static final int LINK = 2;
    static final int EMBED = 3;
    static final int SEED = 4;
    static final int DONE = 5;

    /** An eighth of the heap, and no more than a restart replays in a moment. */
    private static final int IN_MEMORY = (int) Math.min(Runtime.getRuntime().maxMemory() / 8 / 32, 4_000_000);

    /**
     * What is known of a URL; a claim of 0 if nothing.
     *
     * @param seedId of the seed with this URL; negated if it is only where that seed redirected to; else 0
     * @param overBudget whether it is set aside, since its seed's budget is spent
     */
    record Mark(int claim, long seedId, boolean overBudget) {
        Mark(int claim, long seedId) {
            this(claim, seedId, false);
        }

        private long pack() {
            return (Math.abs(seedId) << 5) | (overBudget ? 16 : 0) | (seedId < 0 ? 8 : 0) | claim;
        }

        private static Mark unpack(long value) {
            return new Mark((int) (value & 7), (value & 8) == 0 ? value >> 5 : -(value >> 5), (value & 16) != 0);
        }
    }

    private final FingerprintMap marks;

    SeenSet(CrawlState state, Purpose purpose) {
        this.marks = purpose == Purpose.INSPECT
                ? FingerprintMap.forLookUps(state, "seen")
                : FingerprintMap.open(state, "seen", IN_MEMORY);
    }

    static int claimOf(Candidate candidate) {
        if (candidate.isSeed() || candidate.isSeedRedirect()) {
            return SEED;
        }
        return switch (candidate.role()) {
            case GUESS -> GUESS;
            case PAGE, SITEMAP -> LINK;
            case EMBED, PREREQUISITE -> EMBED;
        };
    }

    Mark get(String seenKey) {
        return Mark.unpack(marks.get(seenKey));
    }

    /** Marks a URL that is new; returns what was known of it before. */
    Mark markIfNew(String seenKey, Mark mark) {
        return Mark.unpack(marks.putIfAbsent(seenKey, mark.pack()));
    }

    void put(String seenKey, Mark mark) {
        marks.put(seenKey, mark.pack());
    }

    void setOverBudget(String seenKey, boolean overBudget) {
        Mark known = get(seenKey);
        if (known.claim > 0) {
            put(seenKey, new Mark(known.claim, known.seedId, overBudget));
        }
    }

    void snapshot() {
        marks.snapshot();
    }

    void forget(String seenKey) {
        marks.put(seenKey, 0);
    }
}
