package org.harrow.write.patch;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Crawl;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.LogEntry;
import org.harrow.write.index.Revisits;
import org.harrow.write.io.SortedLines;
import org.harrow.write.warc.StoredCapture;

/** Shows a launch's stored captures to today's extractors. One thread may use it, once. */
final class Reextraction implements Closeable {
    private final LaunchFolder launch;
    private final SortedLines responses;
    private final Revisits revisits;
    private long read;
    private long unread;
    private String firstProblem = "";

    Reextraction(LaunchFolder launch) {
        this.launch = launch;
        responses = new SortedLines(launch.directory());
        revisits = new Revisits(launch);
    }

    /** Lists the captures. Call it before anything is queued, while the log does not grow. */
    void readLog() throws IOException {
        LogEntry.read(launch.jsonLog(), entry -> {
            // As in the crawl, the links of error pages are not followed.
            if (entry.isStored() && entry.status() >= 200 && entry.status() < 400 && !entry.has(Role.PREREQUISITE)) {
                if (entry.isRevisit()) {
                    revisits.add(entry);
                } else {
                    responses.add(entry.warcFilename() + SortedLines.key(entry.warcOffset()) + '\t' + entry.line());
                }
            }
        });
    }

    void run(Crawl crawl) throws IOException {
        responses.drain(line -> {
            LogEntry entry = LogEntry.parse(line.substring(line.indexOf('\t') + 1));
            extract(crawl, entry, launch.warc(entry.warcFilename()), entry.warcOffset());
        });
        long elsewhere = revisits.resolve(match -> extract(
                crawl,
                match.revisit(),
                match.warc(),
                match.original().location().offset()));
        if (elsewhere > 0) {
            skip(elsewhere, "a revisit's original is not in this job");
        }
    }

    long count() {
        return read;
    }

    Optional<String> warning() {
        return unread == 0
                ? Optional.empty()
                : Optional.of(unread + " stored captures could not be read; the first: " + firstProblem);
    }

    @Override
    public void close() throws IOException {
        try (revisits) {
            responses.close();
        }
    }

    private void extract(Crawl crawl, LogEntry entry, Path warc, long offset) {
        Candidate candidate = new Candidates(crawl).of(WebUrl.parse(entry.url()), Optional.of(entry));
        try (Visit owner = new Visit(candidate, Settings.of(Map.of()), launch.directory())) {
            crawl.reextract(candidate, StoredCapture.read(warc, offset, owner));
            read++;
        } catch (IOException e) {
            skip(
                    1,
                    warc + " at offset " + offset + ": "
                            + (e instanceof NoSuchFileException ? "the file is missing" : e.getMessage()));
        }
    }

    private void skip(long count, String problem) {
        firstProblem = unread == 0 ? problem : firstProblem;
        unread += count;
    }
}
