package org.harrow.tasks.report;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.harrow.api.control.Printable;

/**
 * How an attempt went. Immutable.
 *
 * @param time when it began; for a holder that died, when it was last heard of
 */
public record LastRun(Instant time, String holder, Outcome outcome, String words) {
    private static final int MAX_WORDS = 500;

    /** The names are stored. */
    public enum Outcome {
        OK,
        FAILED,
        /** Cut short, and to be run again. */
        INTERRUPTED
    }

    public LastRun {
        words = Printable.line(words.length() > MAX_WORDS ? words.substring(0, MAX_WORDS) + "..." : words);
    }

    public static LastRun from(Map<?, ?> stored) {
        return new LastRun(
                Instant.parse(String.valueOf(stored.get("time"))),
                String.valueOf(stored.get("holder")),
                Outcome.valueOf(String.valueOf(stored.get("outcome"))),
                String.valueOf(stored.get("words")));
    }

    public Map<String, String> stored() {
        return Map.of("time", time.toString(), "holder", holder, "outcome", outcome.name(), "words", words);
    }

    /** Such as {@code failed: no route to host}. */
    public String result() {
        return outcome.name().toLowerCase(Locale.ROOT) + (words.isEmpty() ? "" : ": " + words);
    }
}
