package org.harrow.seeds.text;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.plugin.SeedSink;

/**
 * A spreadsheet's export: a seed in each row, with its options and attributes in the other columns.
 *
 * @param header the columns' names; a column without a name is passed over
 */
record Table(Delimiter delimiter, List<String> header, int urlColumn) {
    void read(Lines lines, SeedSink sink) throws IOException {
        Rows rows = new Rows(delimiter, lines);
        lines.forEach(sink, line -> {
            List<String> cells = rows.startingWith(line);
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

    private boolean repeatsHeader(List<String> cells) {
        return !header.get(urlColumn).isEmpty() && urlOf(cells).equals(header.get(urlColumn));
    }

    private String urlOf(List<String> cells) {
        return urlColumn < cells.size() ? Entry.strip(cells.get(urlColumn)) : "";
    }
}
