package org.harrow.itest.crash;

/** What a kill is aimed at. {@link Signs} says how each shows from outside. */
public enum Moment {
    LOADING_SEEDS("loading seeds", 1_500),
    RECOVERING("recovering", 20),
    ROLLING_A_WARC("rolling a WARC", 4),
    LARGE_RECORD("writing a large record", 10),
    CHECKPOINTING("checkpointing", 10),
    SWAPPING_A_PLUGIN("swapping a plug-in", 40),
    CRAWLING("crawling", 1_200);

    private final String words;

    /** A kill falls up to this long after the first sign; most of these moments last about as long. */
    final int spanMillis;

    Moment(String words, int spanMillis) {
        this.words = words;
        this.spanMillis = spanMillis;
    }

    /** Whether it comes again in the same run, for a kill that has let it pass. */
    boolean recurs() {
        return this == ROLLING_A_WARC || this == LARGE_RECORD || this == CHECKPOINTING;
    }

    @Override
    public String toString() {
        return words;
    }
}
