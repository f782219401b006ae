package org.harrow.heritrix.beans;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A named value with the line that gave it. Asking for another shape than it has throws IllegalArgumentException. */
public record Property(String name, Value value, int line) {
    public String text() {
        if (value instanceof Value.Text(String text)) {
            return text.strip();
        }
        throw new IllegalArgumentException("a plain value is expected");
    }

    public boolean isEmpty() {
        return value instanceof Value.Text(String text) ? text.isBlank() : items().isEmpty();
    }

    public long number() {
        try {
            return Long.parseLong(text());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text() + "' is not a whole number", e);
        }
    }

    public boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "on", "yes", "1" -> true;
            case "false", "off", "no", "0" -> false;
            default -> throw new IllegalArgumentException("'" + text() + "' is neither true nor false");
        };
    }

    /** The members of a list or a map; any other value is a list of one. */
    public List<Property> items() {
        return switch (value) {
            case Value.Items(List<Value> items) ->
                items.stream().map(item -> new Property(name, item, line)).toList();
            case Value.Entries(Map<String, Property> entries) -> List.copyOf(entries.values());
            case Value.Text(String text) when text.isBlank() -> List.of();
            default -> List.of(this);
        };
    }

    public List<String> texts() {
        return items().stream().map(Property::text).toList();
    }
}
