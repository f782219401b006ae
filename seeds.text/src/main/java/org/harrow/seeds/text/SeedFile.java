package org.harrow.seeds.text;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.SeedSink;

/** A file of seeds and scope directives: a list, or a spreadsheet's table. */
record SeedFile(Path path, Charset encoding) {
    /** How far down a table's header may be. */
    private static final int HEAD_LINES = 50;

    /** Why the file cannot be read, if it cannot. */
    Optional<String> problem() {
        if (!Files.isRegularFile(path)) {
            return Optional.of(path + (Files.exists(path) ? " is not a regular file" : " does not exist"));
        }
        try {
            return Signature.of(path) == Signature.OFFICE
                    ? Optional.of(path + " is a workbook, a document or a zip file; save it as CSV or plain text")
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.of(path + " cannot be read");
        }
    }

    void readInto(SeedSink sink) throws IOException {
        Optional<String> problem = problem();
        if (problem.isPresent()) {
            throw new IOException(problem.get());
        }
        try (Lines lines = Lines.of(path, encoding)) {
            List<Line> head = head(lines);
            Preamble preamble = Preamble.of(head, lines.name().matches("(?i).*\\.[ct]sv(\\.gz)?"));
            lines.unread(head.subList(preamble.length(), head.size()));
            for (Line line : head.subList(0, preamble.length())) {
                if (isDirective(line)) {
                    Entry.parse(line.text(), lines.name()).sendTo(sink);
                }
            }
            if (head.size() < HEAD_LINES
                    && head.stream().skip(preamble.length()).allMatch(Line::isIdle)) {
                sink.reject(lines.name(), "the file holds no seeds");
            }
            if (preamble.table().isPresent()) {
                preamble.table().get().read(lines, sink);
            } else {
                lines.forEach(
                        sink,
                        line -> Entry.parse(unquoted(line.intactText()), lines.name())
                                .sendTo(sink));
            }
        }
    }

    static boolean isDirective(Line line) {
        return Entry.isValid(line.text()) && Entry.parse(line.text(), "") instanceof Entry.Direction;
    }

    private static List<Line> head(Lines lines) throws IOException {
        List<Line> head = new ArrayList<>();
        while (head.size() < HEAD_LINES) {
            Line line = lines.next();
            if (line == null) {
                break;
            }
            head.add(line);
        }
        return head;
    }

    /** A spreadsheet with one column still quotes some cells. */
    private static String unquoted(String line) {
        if (!line.stripLeading().startsWith("\"")) {
            return line;
        }
        return Delimiter.COMMA
                .split(line)
                .filter(cells -> cells.size() == 1)
                .map(List::getFirst)
                .orElse(line);
    }
}
