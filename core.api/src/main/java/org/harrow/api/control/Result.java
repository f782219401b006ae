package org.harrow.api.control;

import java.util.ArrayList;
import java.util.LinkedHashMap;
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

    /** The shape that JSON has: the fields, a list of maps for each table, and {@code messages}. */
    public Map<String, Object> asMap() {
        Map<String, Object> object = new LinkedHashMap<>();
        List<String> messages = new ArrayList<>();
        for (Part part : parts) {
            switch (part) {
                case Message message -> messages.add(message.text());
                case Fields fields -> object.putAll(fields.values());
                case Table table ->
                    object.put(
                            table.name(),
                            table.rows().stream()
                                    .map(row -> named(table.columns(), row))
                                    .toList());
            }
        }
        object.put("messages", messages);
        return object;
    }

    private static Map<String, Object> named(List<String> columns, List<Object> row) {
        Map<String, Object> named = new LinkedHashMap<>();
        for (int column = 0; column < Math.min(columns.size(), row.size()); column++) {
            named.put(columns.get(column), row.get(column));
        }
        return named;
    }
}
