package org.harrow.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.harrow.api.control.Printable;

/** Writes a report so that a reader sees the old one or the new, never a part. */
final class ReportFile {
    private ReportFile() {}

    static void write(Path file, String header, Stream<String> lines) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + ".new");
        try (Writer out =
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(draft.toFile()), UTF_8), 1 << 16)) {
            out.write(header);
            out.write('\n');
            lines.forEach(line -> {
                try {
                    out.write(Printable.line(line));
                    out.write('\n');
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
