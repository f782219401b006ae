package org.harrow.console.pages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        return Data.of(
                "failed",
                result.status() != 0,
                "parts",
                parts.isEmpty()
                        ? of(Result.message("There is nothing to show.")).get("parts")
                        : parts);
    }

    static Map<String, Object> refusal(String words) {
        return of(new Result(
                2, words.lines().<Result.Part>map(Result.Message::new).toList()));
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
