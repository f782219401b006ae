package org.harrow.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.harrow.api.control.Printable;
import org.harrow.api.control.UrlLog;
import org.harrow.api.settings.Secret;
import org.harrow.api.spi.CommittedFile;
import org.harrow.engine.report.lookup.LogIndex;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Journal;

/** The logs that are committed with the crawl. Write to them in an atomic section, from any engine thread. */
public final class CrawlLogs {
    private static final int MAX_REFERENCE = 500;

    private final CommittedFile crawlLog;
    private final CommittedFile jsonLog;
    private final CommittedFile notFollowed;
    private final CommittedFile uriErrors;

    private final List<Indexed> indexed;

    /** A log whose URLs can be looked up. */
    private static final class Indexed {
        final CommittedFile file;
        final LogIndex index;
        long inCommit;
        volatile long committed;

        Indexed(CrawlState state, Path path) throws IOException {
            file = state.journal().append(path);
            index = LogIndex.of(path, state.folder());
            committed = inCommit = file.length();
            // No commit starts unless the one before it has succeeded.
            state.beforeCommit(() -> {
                committed = inCommit;
                inCommit = file.length();
            });
        }
    }

    public CrawlLogs(CrawlState state, Path logs) throws IOException {
        Journal journal = state.journal();
        indexed = List.of(
                new Indexed(state, logs.resolve(UrlLog.Kind.DONE.fileName())),
                new Indexed(state, logs.resolve(UrlLog.Kind.NOT_FOLLOWED.fileName())));
        crawlLog = journal.append(logs.resolve("crawl.log"));
        jsonLog = indexed.getFirst().file;
        notFollowed = indexed.getLast().file;
        uriErrors = journal.append(logs.resolve("uri-errors.log"));
    }

    /** Brings the logs' indexes up to date. It may take seconds, so call it outside atomic sections, from one thread. */
    public void index() {
        for (Indexed log : indexed) {
            try {
                log.index.extendTo(log.committed);
            } catch (IOException _) {
                // The next call tries again, and until then look-ups read more of the log. A full disk holds the crawl.
            }
        }
    }

    /** Lets readers see the lines that the next commit will sync. */
    public void flush() {
        try {
            for (Indexed log : indexed) {
                log.file.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
