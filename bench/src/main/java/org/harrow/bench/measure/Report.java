package org.harrow.bench.measure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A workload's figures over all its runs, and the checks that failed. For one thread. */
public final class Report {
    private final Map<String, Map<String, List<Double>>> rows = new LinkedHashMap<>();
    private final Set<String> columns = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> failures = new LinkedHashSet<>();

    /** Adds one run's value to a cell. */
    public void add(String row, String column, double value) {
        columns.add(column);
        rows.computeIfAbsent(row, _ -> new LinkedHashMap<>())
                .computeIfAbsent(column, _ -> new ArrayList<>())
                .add(value);
    }

    public void add(String row, Usage usage) {
        add(row, "Wall s", usage.wallSeconds());
        add(row, "CPU s", usage.cpuSeconds());
        add(row, "Peak MB", usage.peakMegabytes());
    }

    public void note(String text) {
        notes.add(text);
    }

    public void check(boolean passed, String otherwise) {
        if (!passed) {
            failures.add(otherwise);
        }
    }

    public boolean passed() {
        return failures.isEmpty();
    }

    public double median(String row, String column) {
        List<Double> sorted = values(row, column).stream().sorted().toList();
        return sorted.isEmpty()
                ? Double.NaN
                : (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    /** A Markdown table of medians, with the range of the first column, and then notes and failures. */
    @Override
    public String toString() {
        List<List<String>> table = new ArrayList<>();
        table.add(line("", List.copyOf(columns)));
        table.add(line("---", Collections.nCopies(columns.size(), "---")));
        for (String row : rows.keySet()) {
            table.add(
                    line(row, columns.stream().map(column -> cell(row, column)).toList()));
        }
        int[] widths = IntStream.rangeClosed(0, columns.size())
                .map(i -> table.stream()
                        .mapToInt(line -> line.get(i).length())
                        .max()
                        .orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder();
        for (List<String> line : rows.isEmpty() ? List.<List<String>>of() : table) {
            for (int i = 0; i < widths.length; i++) {
                text.append("| ")
                        .append(line.get(i))
                        .repeat(' ', widths[i] - line.get(i).length() + 1);
            }
            text.append("|\n");
        }
        text.append('\n');
        notes.forEach(note -> text.append("- ").append(note).append('\n'));
        failures.forEach(failure -> text.append("- FAILED: ").append(failure).append('\n'));
        return text.append(passed() ? "- All checks passed.\n" : "").toString();
    }

    /** Three or more significant digits. */
    public static String number(double value) {
        double size = Math.abs(value);
        return String.format(
                Locale.ROOT, size >= 100 || value == Math.rint(value) ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f", value);
    }

    private String cell(String row, String column) {
        List<Double> values = values(row, column);
        if (values.isEmpty()) {
            return "";
        }
        boolean withRange =
                values.size() > 1 && column.equals(columns.iterator().next());
        return number(median(row, column))
                + (withRange
                        ? " (" + number(Collections.min(values)) + "-" + number(Collections.max(values)) + ")"
                        : "");
    }

    private List<Double> values(String row, String column) {
        return rows.getOrDefault(row, Map.of()).getOrDefault(column, List.of());
    }

    private static List<String> line(String first, List<String> rest) {
        List<String> line = new ArrayList<>(rest);
        line.addFirst(first);
        return line;
    }
}
