package org.harrow.shell.command;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.Result;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A result as one JSON object on one line.
 * What {@link Printable} later spells out inside its strings is a JSON escape, so the values stay the same.
 */
final class JsonRendering {
    private JsonRendering() {}

    static String of(Result result) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            write(result.asMap(), json);
        }
        return text.toString();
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
