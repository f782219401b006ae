package org.harrow.write.io;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** JSON to and from maps, lists, strings and numbers. Any thread may call it. */
public final class Json {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private Json() {}

    /** One line of ASCII. Fields whose value is "" are left out. */
    public static String write(Map<String, ?> object) {
        StringWriter text = new StringWriter(384);
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(json, object);
        }
        return text.toString();
    }

    /** An object of these names and values in turn, which keeps their order. */
    public static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }

    /**
     * Reads an object, with every scalar as a String.
     *
     * @throws IllegalArgumentException if the text is no JSON object
     */
    public static Fields read(String text) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("not a JSON object");
            }
            return readObject(json);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("not valid JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** An object that was read. */
    public record Fields(Map<String, Object> values) {
        /** The scalar of that name, or "". */
        public String text(String name) {
            return values.get(name) instanceof String text ? text : "";
        }

        /** The number of that name, quoted or not, or 0. */
        public long number(String name) {
            return text(name).isEmpty() ? 0 : Long.parseLong(text(name));
        }

        /** The objects in the array of that name. */
        public List<Fields> objects(String name) {
            return values.get(name) instanceof List<?> list
                    ? list.stream()
                            .filter(Fields.class::isInstance)
                            .map(Fields.class::cast)
                            .toList()
                    : List.of();
        }
    }

    private static Fields readObject(JsonParser json) {
        Map<String, Object> values = new HashMap<>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            values.put(name, readValue(json));
        }
        return new Fields(values);
    }

    private static Object readValue(JsonParser json) {
        return switch (json.currentToken()) {
            case START_OBJECT -> readObject(json);
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(readValue(json));
                }
                yield items;
            }
            case VALUE_NULL -> "";
            default -> json.getString();
        };
    }

    private static void write(JsonGenerator json, Object value) {
        switch (value) {
            case Map<?, ?> object -> {
                json.writeStartObject();
                object.forEach((name, field) -> {
                    if (!field.equals("")) {
                        write(json.writeName(name.toString()), field);
                    }
                });
                json.writeEndObject();
            }
            case List<?> items -> {
                json.writeStartArray();
                items.forEach(item -> write(json, item));
                json.writeEndArray();
            }
            case Number number -> json.writeNumber(number.longValue());
            default -> json.writeString(value.toString());
        }
    }
}
