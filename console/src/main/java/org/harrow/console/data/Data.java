package org.harrow.console.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.harrow.api.control.JobEditor;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** Builds the maps that become JSON and fill templates. */
public final class Data {
    private Data() {}

    /** Names and values in turn; the map keeps their order and may be added to. */
    public static Map<String, Object> of(@Nullable Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            map.put(String.valueOf(pairs[i]), Objects.requireNonNullElse(pairs[i + 1], ""));
        }
        return map;
    }

    public static Map<String, Object> problem(JobEditor.Problem problem) {
        return of("line", problem.line(), "message", problem.message());
    }

    /** The maps in the list under a key. */
    public static List<Map<String, Object>> rows(Map<String, Object> data, String key) {
        List<Map<String, Object>> rows = new ArrayList<>();
        if (data.get(key) instanceof List<?> list) {
            for (Object item : list) {
                Map<String, Object> row = of();
                ((Map<?, ?>) item).forEach((name, value) -> row.put(name.toString(), value));
                rows.add(row);
            }
        }
        return rows;
    }

    public static double number(Map<String, Object> data, String key) {
        return data.get(key) instanceof Number number ? number.doubleValue() : 0;
    }

    /** A JSON value as the values of a parameter. */
    public static List<String> texts(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case List<?> list ->
                list.stream().flatMap(item -> texts(item).stream()).toList();
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + yaml(entry.getValue()))
                        .toList();
            default -> List.of(value.toString());
        };
    }

    /** A JSON value as a setting's. */
    public static String yaml(@Nullable Object value) {
        return value instanceof List || value instanceof Map ? JSON.std.asString(value) : Objects.toString(value, "");
    }
}
