package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.tools.ValidateTool;

/** What one launch of a job wrote. Every call reads the files anew. */
public record Archive(Path job, Path launch) {
    /** What a test wants to know of a record. */
    @FunctionalInterface
    public interface Reading<T> {
        T of(WarcResponse response) throws IOException;
    }

    /** The job's latest launch. */
    public static Archive of(Path job) {
        return new Archive(job, job.resolve("latest"));
    }

    /** The closed WARCs, by name. */
    public List<Path> warcs() throws IOException {
        try (Stream<Path> files = Files.list(launch.resolve("warcs"))) {
            return files.filter(file -> file.toString().matches(".*\\.warc(\\.gz)?"))
                    .sorted()
                    .toList();
        }
    }

    public List<ArchivedRecord> records() throws IOException {
        List<ArchivedRecord> records = new ArrayList<>();
        for (Path warc : warcs()) {
            try (WarcReader reader = new WarcReader(warc)) {
                for (WarcRecord record : reader) {
                    records.add(new ArchivedRecord(
                            warc,
                            reader.position(),
                            record.headers(),
                            record.body().stream().readAllBytes()));
                }
            }
        }
        return records;
    }

    /** The records of one WARC-Type. */
    public List<ArchivedRecord> records(String type) throws IOException {
        return records().stream().filter(record -> record.type().equals(type)).toList();
    }

    /** The URL of each HTTP response and revisit record, in order, repeats included. */
    public List<String> capturedUrls() throws IOException {
        return records().stream()
                .filter(record -> List.of("response", "revisit").contains(record.type()))
                .map(ArchivedRecord::url)
                .filter(url -> url.startsWith("http"))
                .toList();
    }

    /** The URL's response record, which must be the only one. */
    public ArchivedRecord response(String url) throws IOException {
        List<ArchivedRecord> found = records("response").stream()
                .filter(record -> record.url().equals(url))
                .toList();
        assertThat(found).as("response records of %s", url).hasSize(1);
        return found.getFirst();
    }

    /** Reads the URL's first response record as a stream, for a body that is too large for the heap. */
    public <T> T readResponse(String url, Reading<T> reading) throws IOException {
        for (Path warc : warcs()) {
            try (WarcReader reader = new WarcReader(warc)) {
                for (WarcRecord record : reader) {
                    if (record instanceof WarcResponse response
                            && response.target().equals(url)) {
                        return reading.of(response);
                    }
                }
            }
        }
        throw new AssertionError("No response record of " + url);
    }

    /** The whole lines of crawl.log; none before the file exists. */
    public List<CrawlLogLine> crawlLog() throws IOException {
        String log = textOf(launch.resolve("logs/crawl.log"));
        return log.substring(0, log.lastIndexOf('\n') + 1)
                .lines()
                .map(CrawlLogLine::parse)
                .toList();
    }

    /** The URL's last line in crawl.log, which must have one. */
    public CrawlLogLine logged(String url) throws IOException {
        List<CrawlLogLine> lines =
                crawlLog().stream().filter(line -> line.url().equals(url)).toList();
        assertThat(lines).as("crawl.log lines of %s", url).isNotEmpty();
        return lines.getLast();
    }

    public String jobLog() throws IOException {
        return textOf(job.resolve("job.log"));
    }

    /** A file of the launch, such as {@code reports/seeds-report.txt}; "" if it is not there. */
    public String text(String file) throws IOException {
        return textOf(launch.resolve(file));
    }

    /** Fails unless all WARCs are closed, {@code jwarc validate} accepts them, and crawl.log agrees with them. */
    public void validate() throws IOException {
        assertThat(launch.resolve("warcs")).isDirectoryNotContaining("glob:**.open");
        assertThat(warcs()).as("WARCs").isNotEmpty();
        assertThat(warcs())
                .as("WARCs, of which jwarc says more on standard error")
                .allMatch(Archive::isValid);
        List<String> answered = crawlLog().stream()
                .filter(line -> line.status() >= 200 && line.url().startsWith("http"))
                .map(CrawlLogLine::url)
                .toList();
        // A URL that was tried again may have more records than lines.
        assertThat(capturedUrls()).as("captures, against crawl.log").hasSameElementsAs(answered);
    }

    /** What {@code jwarc validate} does for each file. Its public entry would end the JVM. */
    private static boolean isValid(Path warc) {
        try {
            Method validate = ValidateTool.class.getDeclaredMethod("validate", Path.class);
            validate.setAccessible(true);
            return (boolean) validate.invoke(new ValidateTool(false), warc);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("jwarc cannot validate " + warc, e);
        }
    }

    private static String textOf(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file) : "";
    }
}
