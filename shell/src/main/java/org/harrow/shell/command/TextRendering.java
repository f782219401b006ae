package org.harrow.shell.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.api.control.Printable;
import org.harrow.api.control.Result;

/** A result as lines for people, with its tables in columns. */
final class TextRendering {
    /** A longer cell pushes the rest of its own row aside, instead of widening every row. */
    private static final int WIDEST_COLUMN = 64;

    private TextRendering() {}

    static List<String> of(Result result) {
        List<String> lines = new ArrayList<>();
        boolean afterBlock = false;
        for (Result.Part part : result.parts()) {
            List<String> more = linesOf(part);
            boolean block = !(part instanceof Result.Message);
            if (!more.isEmpty()) {
                if (!lines.isEmpty() && (block || afterBlock)) {
                    lines.add("");
                }
                lines.addAll(more);
                afterBlock = block;
            }
        }
        return lines;
    }

    private static List<String> linesOf(Result.Part part) {
        return switch (part) {
            case Result.Message message -> List.of(message.text());
            case Result.Fields fields ->
                aligned(fields.values().entrySet().stream()
                        .filter(field -> !field.getValue().equals(""))
                        .map(field -> List.of(field.getKey(), field.getValue()))
                        .toList());
            case Result.Table table when table.rows().isEmpty() -> List.of();
            case Result.Table table -> {
                List<Object> heading = table.columns().stream()
                        .<Object>map(name -> name.toUpperCase(Locale.ROOT))
                        .toList();
                yield aligned(
                        Stream.concat(Stream.of(heading), table.rows().stream()).toList());
            }
        };
    }

    static List<String> aligned(List<List<Object>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<Object> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(column, Math.min(text(row.get(column)).length(), WIDEST_COLUMN), Math::max);
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<Object> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = text(row.get(column));
                line.append(cell).repeat(' ', Math.max(0, widths.getOrDefault(column, 0) - cell.length()) + 2);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private static String text(Object value) {
        return Printable.line(String.valueOf(value));
    }
}
