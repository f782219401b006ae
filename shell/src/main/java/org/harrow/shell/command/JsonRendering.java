package org.harrow.shell.command;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.Result;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A result as one JSON object on one line: its fields, an array of objects for each table, and {@code messages}.
 * What {@link Printable} later spells out inside its strings is a JSON escape, so the values stay the same.
 */
final class JsonRendering {
    private JsonRendering() {}

    static String of(Result result) {
        Map<String, Object> object = new LinkedHashMap<>();
        List<String> messages = new ArrayList<>();
        for (Result.Part part : result.parts()) {
            switch (part) {
                case Result.Message message -> messages.add(message.text());
                case Result.Fields fields -> object.putAll(fields.values());
                case Result.Table table ->
                    object.put(
                            table.name(),
                            table.rows().stream()
                                    .map(row -> named(table.columns(), row))
                                    .toList());
            }
        }
        object.put("messages", messages);
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            write(object, json);
        }
        return text.toString();
    }

    private static Map<String, Object> named(List<String> columns, List<Object> row) {
        Map<String, Object> named = new LinkedHashMap<>();
        for (int column = 0; column < Math.min(columns.size(), row.size()); column++) {
            named.put(columns.get(column), row.get(column));
        }
        return named;
    }

    private static void write(Object value, JsonGenerator json) {
        switch (value) {
            case Map<?, ?> map -> {
                json.writeStartObject();
                map.forEach((name, item) -> write(item, json.writeName(name.toString())));
                json.writeEndObject();
            }
            case List<?> list -> {
                json.writeStartArray();
                list.forEach(item -> write(item, json));
                json.writeEndArray();
            }
            case Boolean truth -> json.writeBoolean(truth);
            case Number number when Double.isFinite(number.doubleValue()) -> json.writeNumber(number.toString());
            default -> json.writeString(value.toString());
        }
    }
}
