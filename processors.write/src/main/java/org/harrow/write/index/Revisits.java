package org.harrow.write.index;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Sink;
import org.harrow.write.io.SortedLines;

/** Finds the originals of revisit records in the job's other launches, in bounded memory. One thread may use it. */
public final class Revisits implements Closeable {
    private static final String ORIGINAL = "0";
    private static final String REVISIT = "1";

    private final LaunchFolder launch;
    private final SortedLines byRecordId;
    private long count;
    private long found;

    /** A revisit, and where its original is. Those that share an original come in a row. */
    public record Match(LogEntry revisit, IndexEntry original, Path warc) {}

    public Revisits(LaunchFolder launch) {
        this.launch = launch;
        byRecordId = new SortedLines(launch.directory());
    }

    public void add(LogEntry revisit) throws IOException {
        count++;
        byRecordId.add(String.join("\t", revisit.fields().text(Original.RECORD_ID), REVISIT, "", revisit.line()));
    }

    /** Hands out the matches, and returns how many revisits refer to something that the job does not have. */
    public long resolve(Sink<Match> sink) throws IOException {
        if (count == 0) {
            return 0;
        }
        List<LaunchFolder> others = launch.siblings();
        for (int i = 0; i < others.size(); i++) {
            String number = Integer.toString(i);
            Optional<Path> captures = others.get(i).captureList();
            if (captures.isPresent()) {
                Lines.read(captures.get(), (line, _) -> {
                    IndexEntry entry = IndexEntry.parse(line);
                    if (!entry.isRevisit() && !entry.recordId().isEmpty()) {
                        byRecordId.add(String.join("\t", entry.recordId(), ORIGINAL, number, line));
                    }
                });
            }
        }
        AtomicReference<String[]> lastOriginal = new AtomicReference<>();
        byRecordId.drain(line -> {
            String[] parts = line.split("\t", 4);
            String[] original = lastOriginal.get();
            if (parts[1].equals(ORIGINAL)) {
                lastOriginal.set(parts);
            } else if (original != null && original[0].equals(parts[0])) {
                IndexEntry entry = IndexEntry.parse(original[3]);
                Path warc = others.get(Integer.parseInt(original[2]))
                        .warc(entry.location().filename());
                if (Files.exists(warc)) {
                    found++;
                    sink.accept(new Match(LogEntry.parse(parts[3]), entry, warc));
                }
            }
        });
        return count - found;
    }

    @Override
    public void close() throws IOException {
        byRecordId.close();
    }
}
