package org.harrow.itest.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.harrow.itest.HarrowProcess;

/**
 * Tells from a job's files and its console what one run of the crawl is in the middle of. Asked after a kill, it tells
 * what the kill hit. Make it before the run starts, so that it can set aside what earlier runs left.
 */
final class Signs {
    /** What the plug-in prints when it is stopped. */
    static final String PLUGIN_STOPS = "the marker stops";

    static final int WARC_BYTES = 150_000;

    /** A WARC passes its size by less than this with an ordinary page. */
    private static final int SMALL_RECORD_BYTES = 10_000;

    private final Path job;
    private final long earlierLog;
    private final long earlierState;
    private final List<File> earlierCheckpoints;

    Signs(Path job) {
        this.job = job;
        earlierLog = job.resolve("job.log").toFile().length();
        earlierState = stateBytes();
        earlierCheckpoints = files("checkpoints").toList();
    }

    boolean show(Moment moment, HarrowProcess run) throws IOException {
        return switch (moment) {
            case LOADING_SEEDS -> hasLogged("RUNNING") && !hasLogged("seeds loaded");
            // The database is the first to write as it recovers, and the log speaks up when all files are cut back.
            case RECOVERING -> earlierState > 0 && stateBytes() != earlierState && !hasLogged("Job continued");
            case ROLLING_A_WARC -> openWarcs().anyMatch(warc -> warc.length() >= WARC_BYTES && !endsMidRecord(warc));
            case LARGE_RECORD ->
                files("latest/warcs").anyMatch(file -> file.getName().endsWith(".scratch"))
                        || openWarcs().anyMatch(Signs::endsMidRecord);
            case CHECKPOINTING ->
                files("checkpoints")
                        .anyMatch(
                                folder -> !earlierCheckpoints.contains(folder) && !new File(folder, "valid").exists());
            case SWAPPING_A_PLUGIN -> {
                String console = run.console();
                yield console.contains(PLUGIN_STOPS) && !console.contains(" updated: ");
            }
            case CRAWLING -> hasLogged("seeds loaded");
        };
    }

    /** Whether this run has written the text to job.log. */
    boolean hasLogged(String text) throws IOException {
        File log = job.resolve("job.log").toFile();
        if (log.length() == earlierLog) {
            return false;
        }
        try (InputStream in = new FileInputStream(log)) {
            in.skipNBytes(earlierLog);
            return new String(in.readAllBytes(), UTF_8).contains(text);
        }
    }

    /** It grows as a commit syncs the logs, shortly before that renames the full WARCs. */
    long crawlLogBytes() {
        return job.resolve("latest/logs/crawl.log").toFile().length();
    }

    private static boolean endsMidRecord(File warc) {
        long length = warc.length();
        return length > WARC_BYTES + SMALL_RECORD_BYTES && length < CrashSites.APPENDED_FILE_BYTES;
    }

    private Stream<File> openWarcs() {
        return files("latest/warcs").filter(file -> file.getName().endsWith(".open"));
    }

    private long stateBytes() {
        return files("state")
                .filter(file -> file.getName().endsWith(".jdb"))
                .mapToLong(File::length)
                .sum();
    }

    private Stream<File> files(String folder) {
        return Stream.of(Objects.requireNonNullElse(job.resolve(folder).toFile().listFiles(), new File[0]));
    }
}
