package org.harrow.browser.chromium;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON object of the DevTools protocol. What is absent or of another type reads as empty. */
public record Fields(Map<?, ?> values) {
    public static Fields of(@Nullable Object value) {
        return new Fields(value instanceof Map<?, ?> map ? map : Map.of());
    }

    public Optional<Object> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public String text(String name) {
        return values.get(name) instanceof String text ? text : "";
    }

    public long number(String name) {
        return values.get(name) instanceof Number number ? number.longValue() : 0;
    }

    public boolean flag(String name) {
        return values.get(name) instanceof Boolean flag && flag;
    }

    public Fields object(String name) {
        return of(values.get(name));
    }

    public List<Fields> objects(String name) {
        return values.get(name) instanceof List<?> list
                ? list.stream().map(Fields::of).toList()
                : List.of();
    }
}
