package org.harrow.write.index;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Visit;

/**
 * The earlier capture that a revisit record refers to. Deduplication leaves it in the visit's notes, where the writer
 * finds it and from where it reaches crawl.jsonl. Immutable.
 *
 * @param recordId without angle brackets; "" if the index did not say
 */
public record Original(String url, Instant date, String digest, String recordId) {
    /** The value of {@link Notes#DUPLICATE} for a payload that was fetched again. */
    public static final String SAME_DIGEST = "digest";

    /** The value of {@link Notes#DUPLICATE} for a 304. */
    public static final String NOT_MODIFIED = "server-not-modified";

    /** The note that holds {@link #recordId}. */
    public static final String RECORD_ID = "originalRecordId";

    /** The note that holds the size of the payload that a 304 stands for, if the index said. */
    public static final String SIZE = "originalSize";

    private static final String URL = "originalUrl";
    private static final String DATE = "originalDate";
    private static final String DIGEST = "originalDigest";

    /** Reads what {@link #notes} made. */
    public static Original of(Function<String, String> notes) {
        return new Original(
                notes.apply(URL), Instant.parse(notes.apply(DATE)), notes.apply(DIGEST), notes.apply(RECORD_ID));
    }

    /** The original of a visit that is a duplicate. */
    public static Optional<Original> of(Visit visit) {
        Map<String, String> notes = visit.notes();
        return notes.containsKey(Notes.DUPLICATE) && notes.containsKey(URL)
                ? Optional.of(of(name -> notes.getOrDefault(name, "")))
                : Optional.empty();
    }

    public Map<String, String> notes() {
        return new TreeMap<>(Map.of(URL, url, DATE, date.toString(), DIGEST, digest, RECORD_ID, recordId));
    }
}
