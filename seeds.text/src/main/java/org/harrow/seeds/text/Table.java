package org.harrow.seeds.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.plugin.SeedSink;

/**
 * A spreadsheet's export: a seed in each row, with its options and attributes in the other columns.
 *
 * @param header the columns' names; a column without a name is passed over
 */
record Table(Delimiter delimiter, List<String> header, int urlColumn) {
    private static final int MAX_LINES_PER_ROW = 200;

    void read(Lines lines, SeedSink sink) throws IOException {
        lines.forEach(sink, line -> {
            List<String> cells = row(line, lines);
            if (!cells.stream().allMatch(String::isBlank) && !repeatsHeader(cells)) {
                entry(cells, lines.name()).sendTo(sink);
            }
        });
    }

    /** Whether the line is a row with a usable URL. */
    boolean fits(Line line) {
        return delimiter
                .split(line.text())
                .filter(cells -> Entry.isValid(urlOf(cells)))
                .isPresent();
    }

    private Entry entry(List<String> cells, String source) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < cells.size(); i++) {
            if (i >= header.size() && !cells.get(i).isBlank()) {
                throw new IllegalArgumentException("the row has " + cells.size() + " cells where the table has "
                        + header.size() + "; put a cell that holds the separator in double quotes");
            }
            if (i != urlColumn && i < header.size() && !header.get(i).isEmpty()) {
                columns.put(header.get(i), Entry.strip(cells.get(i)));
            }
        }
        if (urlOf(cells).isEmpty()) {
            throw new IllegalArgumentException("the row has no URL in column " + (urlColumn + 1));
        }
        return Entry.parse(urlOf(cells), source, columns);
    }

    /** A quoted cell may span lines. One whose quote never closes costs its own line only. */
    private List<String> row(Line first, Lines lines) throws IOException {
        Optional<List<String>> cells = delimiter.split(first.intactText());
        if (cells.isPresent()) {
            return cells.get();
        }
        List<Line> further = new ArrayList<>();
        StringBuilder record = new StringBuilder(first.text());
        while (cells.isEmpty() && further.size() < MAX_LINES_PER_ROW && record.length() < Lines.MAX_LENGTH) {
            Line line = lines.next();
            if (line == null) {
                break;
            }
            further.add(line);
            record.append('\n').append(line.text());
            if (line.text().indexOf('"') >= 0) {
                cells = delimiter.split(record.toString());
            }
        }
        if (cells.isEmpty()) {
            lines.unread(further);
            throw new IllegalArgumentException("a double quote is not closed, or text follows it in its cell");
        }
        further.forEach(Line::intactText);
        return cells.get();
    }

    private boolean repeatsHeader(List<String> cells) {
        return !header.get(urlColumn).isEmpty() && urlOf(cells).equals(header.get(urlColumn));
    }

    private String urlOf(List<String> cells) {
        return urlColumn < cells.size() ? Entry.strip(cells.get(urlColumn)) : "";
    }
}
