package org.harrow.api.control;

import java.util.List;
import java.util.Map;

/**
 * What a {@link Command} found or did, as data. Values are Strings, Numbers or Booleans, and may hold text from sites:
 * the face escapes them. Immutable.
 *
 * @param status 0 for success; what the process exits with
 */
public record Result(int status, List<Part> parts) {
    /** One piece of a result. */
    public sealed interface Part {}

    /** A sentence for the operator. */
    public record Message(String text) implements Part {}

    /** Named values, in the map's order. */
    public record Fields(Map<String, Object> values) implements Part {}

    /** Rows of values; {@code name} is its key in JSON. */
    public record Table(String name, List<String> columns, List<List<Object>> rows) implements Part {}

    public static Result of(Part... parts) {
        return new Result(0, List.of(parts));
    }

    public static Result message(String text) {
        return of(new Message(text));
    }
}
