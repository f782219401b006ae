package org.harrow.heritrix.rest;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.harrow.api.control.Printable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** An answer's fields in order, written as Heritrix's XML or JSON. Values are documents, lists, optionals and scalars. */
final class Document {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    Document with(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    /** Unlike {@link #with}, it leaves out a field that has no value. */
    Document withAny(String name, Optional<?> value) {
        value.ifPresent(present -> fields.put(name, present));
        return this;
    }

    void send(String root, Exchange exchange) throws IOException {
        boolean json = exchange.accept().contains("application/json")
                && !exchange.accept().startsWith("application/xml");
        exchange.response().setContentType((json ? "application/json" : "application/xml") + ";charset=utf-8");
        OutputStream out = exchange.response().getOutputStream();
        if (json) {
            try (JsonGenerator generator = new JsonFactory().createGenerator(ObjectWriteContext.empty(), out)) {
                write(this, generator);
            }
            return;
        }
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            write(root, this, xml);
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private static void write(Object value, JsonGenerator json) {
        switch (value) {
            case Document document -> {
                json.writeStartObject();
                document.fields.forEach((name, field) -> write(field, json.writeName(name)));
                json.writeEndObject();
            }
            case List<?> items -> {
                json.writeStartArray();
                items.forEach(item -> write(item, json));
                json.writeEndArray();
            }
            case Optional<?> optional -> optional.ifPresentOrElse(present -> write(present, json), json::writeNull);
            case Number number -> json.writeNumber(number.toString());
            case Boolean flag -> json.writeBoolean(flag);
            default -> json.writeString(value.toString());
        }
    }

    private static void write(String name, Object value, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement(name);
        switch (value instanceof Optional<?> optional
                ? optional.map(Object.class::cast).orElse("")
                : value) {
            case Document document -> {
                for (Map.Entry<String, Object> field : document.fields.entrySet()) {
                    write(field.getKey(), field.getValue(), xml);
                }
            }
            case List<?> items -> {
                for (Object item : items) {
                    write("value", item, xml);
                }
            }
            case Object scalar ->
                xml.writeCharacters(Printable.line(scalar.toString()).replaceAll("[\uFFFE\uFFFF]", "\uFFFD"));
        }
        xml.writeEndElement();
    }
}
