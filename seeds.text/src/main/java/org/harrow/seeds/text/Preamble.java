package org.harrow.seeds.text;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the first lines of a seed file say about the rest.
 *
 * @param length how many lines come before the seeds: titles and the header
 * @param table the layout of the rows; empty for a list with one item on a line
 */
record Preamble(int length, Optional<Table> table) {
    /** The names of a URL column, in letters only, the surest first. */
    private static final List<String> URL_NAMES = List.of(
            "url", "seedurl", "urls", "uri", "seed", "seeds", "link", "website", "webaddress", "homepage", "domain");

    /**
     * Reads the start of a file. A URL may hold commas, so a file is a table only if it has a header that names a URL
     * column, or a spreadsheet's file name.
     */
    static Preamble of(List<Line> head, boolean namedAsTable) {
        return byHeader(head)
                .or(() -> namedAsTable ? byContent(head) : Optional.empty())
                .orElse(new Preamble(0, Optional.empty()));
    }

    /** A title can look like a header, so the last such line before the first seed counts. */
    private static Optional<Preamble> byHeader(List<Line> head) {
        Optional<Preamble> found = Optional.empty();
        for (int i = 0; i < head.size(); i++) {
            Line line = head.get(i);
            if (line.isIdle() && !line.text().matches("#[,;\t|].*")) {
                continue;
            }
            Optional<Table> headed = Arrays.stream(Delimiter.values())
                    .flatMap(delimiter -> headedBy(line, delimiter).stream())
                    .max(Comparator.comparingInt(table -> table.header().size()));
            if (headed.isPresent()) {
                found = Optional.of(new Preamble(
                        i + 1, headed.filter(table -> table.header().size() > 1)));
            } else if (isSeed(line)
                    || found.flatMap(Preamble::table)
                            .filter(table -> table.fits(line))
                            .isPresent()) {
                break;
            }
        }
        return found;
    }

    private static boolean isSeed(Line line) {
        return Entry.isValid(line.text()) && !SeedFile.isDirective(line);
    }

    private static Optional<Table> headedBy(Line line, Delimiter delimiter) {
        List<String> cells = cells(line, delimiter);
        List<String> names = cells.stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[ _-]", ""))
                .toList();
        if (cells.stream().anyMatch(cell -> cell.contains("/") && Entry.isValid(cell))) {
            return Optional.empty();
        }
        return URL_NAMES.stream()
                .filter(names::contains)
                .findFirst()
                .map(name -> new Table(delimiter, cells, names.indexOf(name)));
    }

    /** The first cell with a URL marks the column, and a line of as many cells just above it is the header. */
    private static Optional<Preamble> byContent(List<Line> head) {
        int above = -1;
        for (int i = 0; i < head.size(); i++) {
            Line line = head.get(i);
            if (line.isIdle()) {
                continue;
            }
            Delimiter delimiter = Arrays.stream(Delimiter.values())
                    .max(Comparator.comparingInt(each -> cells(line, each).size()))
                    .orElseThrow();
            List<String> cells = cells(line, delimiter);
            Optional<Integer> column = IntStream.range(0, cells.size())
                    .filter(index -> Entry.isValid(cells.get(index)))
                    .boxed()
                    .max(Comparator.comparing(index -> cells.get(index).contains("://")));
            if (column.isPresent()) {
                List<String> header = above < 0 ? List.of() : cells(head.get(above), delimiter);
                boolean headed = header.size() == cells.size();
                Table table =
                        new Table(delimiter, headed ? header : Collections.nCopies(cells.size(), ""), column.get());
                return Optional.of(
                        new Preamble(headed ? above + 1 : 0, Optional.of(table).filter(_ -> cells.size() > 1)));
            }
            if (!cells.stream().allMatch(String::isEmpty)) {
                above = i;
            }
        }
        return Optional.empty();
    }

    private static List<String> cells(Line line, Delimiter delimiter) {
        return delimiter.split(line.text()).orElse(List.of()).stream()
                .map(Entry::strip)
                .toList();
    }
}
