package org.harrow.write.dedup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Sink;

/** Reads another crawl's index: CDXJ, or CDX with or without its legend line, plain or gzipped. */
final class CdxFile implements Lines.Reader {
    private static final List<String> ELEVEN_FIELDS = List.of("N", "b", "a", "m", "s", "k", "r", "M", "S", "V", "g");

    private final Sink<IndexEntry> sink;
    private List<String> legend = List.of();

    private CdxFile(Sink<IndexEntry> sink) {
        this.sink = sink;
    }

    static void read(Path file, Sink<IndexEntry> sink) throws IOException {
        Lines.read(file, new CdxFile(sink));
    }

    @Override
    public void line(String text, long number) throws IOException {
        String line = text.strip();
        if (line.startsWith("CDX ")) {
            legend = fields(line.substring(4));
        } else if (!line.startsWith("!") && !line.startsWith("@")) {
            sink.accept(line.endsWith("}") ? IndexEntry.parse(line) : classic(fields(line)));
        }
    }

    private IndexEntry classic(List<String> values) {
        // The formats of nine and ten fields begin as that of eleven does.
        int least = legend.isEmpty() ? 9 : legend.size();
        List<String> names = legend.isEmpty() ? ELEVEN_FIELDS : legend;
        Function<String, String> field = name -> names.contains(name) ? values.get(names.indexOf(name)) : "";
        if (values.size() < least || field.apply("b").length() < 14) {
            throw new IllegalArgumentException(
                    "neither a CDXJ line, nor a CDX line of " + least + " fields with a timestamp");
        }
        return new IndexEntry(
                values.getFirst(),
                field.apply("b").substring(0, 14),
                field.apply("a"),
                field.apply("m"),
                field.apply("s"),
                field.apply("k"),
                "",
                "",
                IndexEntry.Validators.NONE,
                IndexEntry.Request.GET,
                new IndexEntry.Location("", 0, 0));
    }

    private static List<String> fields(String line) {
        return Arrays.stream(line.split(" ", -1))
                .filter(field -> !field.isEmpty())
                .toList();
    }
}
