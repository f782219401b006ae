package org.harrow.commands.why;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.UrlLog;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** One line of crawl.jsonl or not-followed.jsonl. The items of an array are joined with commas. */
record LogLine(Map<String, String> fields) {
    private static final JsonFactory JSON = new JsonFactory();

    static Optional<LogLine> find(UrlLog log, String url) throws IOException {
        return log.lastLine(url).flatMap(LogLine::parse);
    }

    private static Optional<LogLine> parse(String line) {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), line)) {
            String name = "";
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME) {
                    name = json.currentName();
                } else if (token.isScalarValue()) {
                    fields.merge(name, json.getString(), (first, next) -> first + ", " + next);
                }
            }
        } catch (JacksonException _) {
            return Optional.empty();
        }
        return Optional.of(new LogLine(fields));
    }

    /** "" if the line lacks the field. */
    String get(String field) {
        return fields.getOrDefault(field, "");
    }

    int status() {
        return Integer.parseInt(fields.getOrDefault("status", "0"));
    }

    /** How its page led to it. */
    String lastHop() {
        String hops = get("hops");
        return switch (hops.isEmpty() ? '-' : hops.charAt(hops.length() - 1)) {
            case 'L' -> "link";
            case 'E' -> "embed";
            case 'X' -> "guess";
            case 'R' -> "redirect";
            case 'P' -> "prerequisite";
            case 'I' -> "inferred";
            case 'M' -> "sitemap";
            case 'S' -> "form";
            default -> "seed";
        };
    }
}
