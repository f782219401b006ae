package org.harrow.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import org.harrow.api.control.Printable;
import org.harrow.api.settings.Secret;
import org.harrow.api.spi.CommittedFile;
import org.harrow.engine.state.Journal;

/** The logs that are committed with the crawl. Write to them in an atomic section, from any engine thread. */
public final class CrawlLogs {
    private static final int MAX_REFERENCE = 500;

    private final CommittedFile crawlLog;
    private final CommittedFile jsonLog;
    private final CommittedFile notFollowed;
    private final CommittedFile uriErrors;

    public CrawlLogs(Journal journal, Path logs) throws IOException {
        crawlLog = journal.append(logs.resolve("crawl.log"));
        jsonLog = journal.append(logs.resolve("crawl.jsonl"));
        notFollowed = journal.append(logs.resolve("not-followed.jsonl"));
        uriErrors = journal.append(logs.resolve("uri-errors.log"));
    }

    public void done(LogEntry entry) {
        String time = now();
        byte[] line = entry.toLine(time);
        byte[] json = entry.toJson(time);
        synchronized (this) {
            append(crawlLog, line);
            append(jsonLog, json);
        }
    }

    public void notFollowed(LogEntry entry) {
        append(notFollowed, entry.toJson(now()));
    }

    /** A reference that is no URL; {@code place} is the page or the line of a seed list that has it. */
    public void badLink(String place, String problem, String reference) {
        String shown = reference
                .substring(0, Math.min(reference.length(), MAX_REFERENCE))
                .replaceFirst("//[^/]*@", "//" + Secret.MASK + "@");
        String line = now() + " " + place + " \"" + problem.replace('"', '\'') + "\" " + shown;
        append(uriErrors, (Printable.line(line).stripTrailing() + "\n").getBytes(UTF_8));
    }

    private static String now() {
        return Timestamps.MILLIS.format(Instant.now());
    }

    private static void append(CommittedFile file, byte[] line) {
        try {
            file.append(ByteBuffer.wrap(line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
