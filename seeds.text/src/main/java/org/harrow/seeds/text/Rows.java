package org.harrow.seeds.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Joins lines into a table's rows, since a quoted cell may span several. For one thread. */
final class Rows {
    private static final int MAX_LINES_PER_ROW = 200;

    private final Delimiter delimiter;
    private final Lines lines;

    /** The last line that is known not to end an open row; a file of stray quotes would have each asked 200 times. */
    private long searchedUpTo;

    Rows(Delimiter delimiter, Lines lines) {
        this.delimiter = delimiter;
        this.lines = lines;
    }

    /** The cells of the row that starts with this line. One whose quote never closes costs its own line only. */
    List<String> startingWith(Line first) throws IOException {
        Optional<List<String>> cells = delimiter.split(first.intactText());
        if (cells.isPresent()) {
            return cells.get();
        }
        List<Line> further = new ArrayList<>();
        for (int length = first.text().length(); further.size() < MAX_LINES_PER_ROW && length < Lines.MAX_LENGTH; ) {
            Line line = lines.next();
            if (line == null) {
                break;
            }
            further.add(line);
            length += 1 + line.text().length();
            if (endsOpenRow(line)) {
                StringBuilder record = new StringBuilder(length).append(first.text());
                further.forEach(part -> record.append('\n').append(part.text()));
                cells = delimiter.split(record.toString());
                break;
            }
        }
        if (cells.isEmpty()) {
            lines.unread(further);
            throw new IllegalArgumentException("a double quote is not closed, or text follows it in its cell");
        }
        further.forEach(Line::intactText);
        return cells.get();
    }

    private boolean endsOpenRow(Line line) {
        if (line.number() > searchedUpTo
                && line.text().indexOf('"') >= 0
                && delimiter.split('"' + line.text()).isPresent()) {
            return true;
        }
        searchedUpTo = Math.max(searchedUpTo, line.number());
        return false;
    }
}
