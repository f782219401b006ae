package org.harrow.console.pages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.console.data.Data;
import org.harrow.console.http.HttpProblem;

/** A command's result, or its refusal, in the shape that outcome.html draws. */
final class Outcome {
    /** Runs a command. */
    @FunctionalInterface
    interface Attempt {
        Result run() throws IOException;
    }

    private Outcome() {}

    static Map<String, Object> of(Attempt attempt) throws IOException {
        try {
            return of(attempt.run());
        } catch (RefusedException | InvalidUrlException | HttpProblem e) {
            return refusal(HttpProblem.of(e).words());
        }
    }

    static Map<String, Object> of(Result result) {
        List<Map<String, Object>> parts = new ArrayList<>();
        for (Result.Part part : result.parts()) {
            Map<String, Object> shape = Data.of("message", "", "fields", false, "table", false);
            switch (part) {
                case Result.Message message -> shape.put("message", message.text());
                case Result.Fields fields ->
                    shape.put(
                            "fields",
                            Data.of(
                                    "items",
                                    fields.values().entrySet().stream()
                                            .filter(field -> !field.getValue().equals(""))
                                            .map(field ->
                                                    Data.of("field", field.getKey(), "value", text(field.getValue())))
                                            .toList()));
                case Result.Table table -> shape.put("table", table.rows().isEmpty() ? false : table(table));
            }
            if (!shape.values().stream().allMatch(value -> value.equals("") || value.equals(false))) {
                parts.add(shape);
            }
        }
        return Data.of("failed", result.status() != 0, "parts", parts);
    }

    static Map<String, Object> refusal(String words) {
        return of(new Result(
                2, words.lines().<Result.Part>map(Result.Message::new).toList()));
    }

    /** Hands a table that has these columns to a page that draws it in its own way, and returns the rest. */
    static Result takeTable(Result result, List<String> columns, Consumer<List<Map<String, Object>>> taker) {
        List<Result.Part> rest = new ArrayList<>();
        for (Result.Part part : result.parts()) {
            if (part instanceof Result.Table table
                    && table.columns().containsAll(columns)
                    && !table.rows().isEmpty()) {
                taker.accept(Data.rows(Result.of(table).asMap(), table.name()));
            } else {
                rest.add(part);
            }
        }
        return new Result(result.status(), rest);
    }

    /** From the result of {@code plugins}. Dozens of built-in rules are inactive for one harmless reason. */
    static List<Map<String, Object>> inactiveByReason(Map<String, Object> plugins) {
        Map<String, Set<String>> services = new TreeMap<>();
        Map<String, Set<String>> jobs = new TreeMap<>();
        for (Map<String, Object> row : Data.rows(plugins, "inactive")) {
            String reason = String.valueOf(row.get("why-inactive"));
            services.computeIfAbsent(reason, _ -> new TreeSet<>()).add(String.valueOf(row.get("service")));
            jobs.computeIfAbsent(reason, _ -> new TreeSet<>()).add(String.valueOf(row.get("job")));
        }
        return services.entrySet().stream()
                .map(group -> Data.of(
                        "reason",
                        group.getKey(),
                        "services",
                        String.join(", ", group.getValue()),
                        "in",
                        String.join(", ", jobs.getOrDefault(group.getKey(), Set.of()))))
                .toList();
    }

    private static Map<String, Object> table(Result.Table table) {
        List<Map<String, Object>> columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> Data.of(
                        "column",
                        table.columns().get(i),
                        "numeric",
                        table.rows().getFirst().size() > i
                                && table.rows().getFirst().get(i) instanceof Number))
                .toList();
        List<Map<String, Object>> rows = table.rows().stream()
                .map(row -> Data.of(
                        "cells",
                        row.stream()
                                .map(cell -> Data.of("value", text(cell), "numeric", cell instanceof Number))
                                .toList()))
                .toList();
        return Data.of("columns", columns, "rows", rows);
    }

    private static String text(Object value) {
        return value instanceof Boolean truth ? (truth ? "yes" : "no") : value.toString();
    }
}
