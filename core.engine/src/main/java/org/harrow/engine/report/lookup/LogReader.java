package org.harrow.engine.report.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.harrow.api.control.UrlLog;
import org.jspecify.annotations.Nullable;

/** Looks URLs up in the runs of a {@link LogIndex}, and in the end of the log that they do not cover yet. */
final class LogReader implements UrlLog {
    /** A crawl leaves a span or two unindexed. More are only met where the index was lost. */
    private static final int SPANS_KEPT = 64;

    private final SequencedMap<Run, RandomAccessFile> runs = new LinkedHashMap<>();
    private final Map<Long, long[]> unindexed = new HashMap<>();
    private final long indexed;
    private @Nullable RandomAccessFile log;
    private long length;

    @FunctionalInterface
    private interface SortedEntries {
        long at(long index) throws IOException;
    }

    LogReader(Path file, List<Run> covering) throws IOException {
        indexed = Run.end(covering);
        try {
            for (Run run : covering) {
                runs.put(run, new RandomAccessFile(run.file().toFile(), "r"));
            }
            if (Files.exists(file)) {
                log = new RandomAccessFile(file.toFile(), "r");
                length = log.length();
            }
        } catch (FileNotFoundException e) {
            close();
            throw new NoSuchFileException(e.getMessage());
        }
    }

    @Override
    public Optional<String> lastLine(String url) throws IOException {
        RandomAccessFile lines = log;
        if (lines == null) {
            return Optional.empty();
        }
        String field = Entries.field(url);
        for (long from = length - (length - indexed) % Run.SPAN; from >= indexed; from -= Run.SPAN) {
            long[] entries = entriesOfSpan(lines, from);
            Optional<String> line = search(lines, from, index -> entries[(int) index], entries.length, field);
            if (line.isPresent()) {
                return line;
            }
        }
        for (Map.Entry<Run, RandomAccessFile> run : runs.reversed().entrySet()) {
            RandomAccessFile file = run.getValue();
            Optional<String> line =
                    search(lines, run.getKey().from(), index -> read(file, index), file.length() / Long.BYTES, field);
            if (line.isPresent()) {
                return line;
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() throws IOException {
        for (RandomAccessFile run : runs.values()) {
            run.close();
        }
        if (log != null) {
            log.close();
        }
    }

    private long[] entriesOfSpan(RandomAccessFile lines, long from) throws IOException {
        long[] entries = unindexed.get(from);
        if (entries == null) {
            entries = Entries.of(lines, from, Run.SPAN);
            if (unindexed.size() < SPANS_KEPT) {
                unindexed.put(from, entries);
            }
        }
        return entries;
    }

    /** Other URLs may have the same hash, so each line is looked at. */
    private static Optional<String> search(
            RandomAccessFile lines, long from, SortedEntries entries, long count, String field) throws IOException {
        long last = Entries.last(field);
        long low = 0;
        for (long high = count; low < high; ) {
            long middle = (low + high) >>> 1;
            if (entries.at(middle) <= last) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (long index = low - 1; index >= 0 && (entries.at(index) | Entries.MAX_DISTANCE) == last; index--) {
            Optional<String> line = lineAt(lines, from + (entries.at(index) & Entries.MAX_DISTANCE))
                    .filter(text -> text.contains(field));
            if (line.isPresent()) {
                return line;
            }
        }
        return Optional.empty();
    }

    private static long read(RandomAccessFile run, long index) throws IOException {
        byte[] entry = new byte[Long.BYTES];
        run.seek(index * Long.BYTES);
        run.readFully(entry);
        return ByteBuffer.wrap(entry).getLong();
    }

    /** Nothing for a line that is still being written, or that a crash tore. */
    private static Optional<String> lineAt(RandomAccessFile lines, long offset) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] block = new byte[2048];
        lines.seek(offset);
        for (int count = lines.read(block); count > 0; count = lines.read(block)) {
            int end = 0;
            while (end < count && block[end] != '\n') {
                end++;
            }
            line.write(block, 0, end);
            if (end < count) {
                return Optional.of(line.toString(UTF_8));
            }
        }
        return Optional.empty();
    }
}
