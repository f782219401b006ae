package org.harrow.api.plugin;

/** Where a visit stands. Immutable. */
public sealed interface Outcome {
    Outcome PENDING = new Pending();

    /** Nothing has been fetched or decided. */
    record Pending() implements Outcome {}

    /** A response arrived, whatever its status. */
    record Fetched(Capture capture) implements Outcome {}

    /** The URI waits for a prerequisite. */
    record Deferred(Candidate prerequisite) implements Outcome {}

    /**
     * The URI was skipped or has failed.
     *
     * @param status one of {@link Status}
     * @param temporary whether another attempt may help
     */
    record Missed(int status, String reason, boolean temporary) implements Outcome {}
}
