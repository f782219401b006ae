package org.harrow.itest.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The API's OpenAPI description, against which answers are checked. It notes which operations have been tried. */
final class Description {
    private final ServedConsole console;
    private final Map<String, Object> document;
    private final Set<String> untried = new TreeSet<>();

    Description(ServedConsole console) {
        this.console = console;
        document = console.get("/api/v1/openapi.json").expect(200).json();
        at(document, "paths")
                .values()
                .forEach(path -> ((Map<?, ?>) path)
                        .values()
                        .forEach(operation -> untried.add(
                                ((Map<?, ?>) operation).get("operationId").toString())));
    }

    Set<String> untried() {
        return untried;
    }

    /** Makes a request that must succeed, and holds both it and its answer against the one operation that fits. */
    ServedConsole.Answer call(String method, String target, Map<String, ?> body) {
        String path = target.replaceFirst("\\?.*", "");
        List<?> fitting = at(document, "paths").keySet().stream()
                .filter(pattern ->
                        path.matches(pattern.toString().replace("{path}", ".+").replaceAll("\\{\\w+}", "[^/]+")))
                .toList();
        assertThat(fitting).as(path).hasSize(1);
        Map<?, ?> operation = at(document, "paths", fitting.getFirst().toString(), method.toLowerCase(Locale.ROOT));
        untried.remove(operation.get("operationId").toString());
        if (!method.equals("GET")) {
            check(body, at(operation, "requestBody", "content", "application/json", "schema"), "request of " + path);
        }
        ServedConsole.Answer answer = method.equals("GET") ? console.get(target) : console.call(method, target, body);
        assertThat(answer.status()).as("%s: %s", target, answer.text()).isLessThan(300);
        Map<?, ?> content = at(
                operation,
                "responses",
                String.valueOf(answer.status()),
                "content",
                answer.header("Content-Type").replaceFirst(";.*", ""));
        if (answer.header("Content-Type").startsWith("application/json")) {
            check(answer.json(), at(content, "schema"), path);
        }
        return answer;
    }

    ServedConsole.Answer get(String target) {
        return call("GET", target, Map.of());
    }

    private void check(Object value, Map<?, ?> schema, String place) {
        if (schema.get("$ref") instanceof String reference) {
            check(value, at(document, reference.substring(2).split("/", -1)), place);
            return;
        }
        String type = switch (value) {
            case Map<?, ?> _ -> "object";
            case List<?> _ -> "array";
            case Boolean _ -> "boolean";
            case Integer _, Long _ -> "integer";
            case Number _ -> "number";
            default -> "string";
        };
        assertThat(type).as(place).isEqualTo(schema.get("type"));
        if (schema.get("enum") instanceof List<?> choices) {
            assertThat(value).as(place).isIn(choices);
        } else if (value instanceof List<?> items) {
            items.forEach(item -> check(item, at(schema, "items"), place + "[]"));
        } else if (value instanceof Map<?, ?> object) {
            if (schema.get("required") instanceof List<?> required) {
                assertThat(new HashSet<Object>(object.keySet())).as(place).containsAll(required);
            }
            object.forEach((name, item) -> {
                if (schema.get("properties") instanceof Map<?, ?> properties
                        && properties.get(name) instanceof Map<?, ?> property) {
                    check(item, property, place + "." + name);
                } else {
                    assertThat(schema.get("additionalProperties"))
                            .as("%s.%s is described", place, name)
                            .isEqualTo(true);
                }
            });
        }
    }

    private static Map<?, ?> at(Map<?, ?> start, String... keys) {
        Map<?, ?> map = start;
        for (String key : keys) {
            map = (Map<?, ?>) map.get(key);
            assertThat(map).as("the description has %s", List.of(keys)).isNotNull();
        }
        return map;
    }
}
