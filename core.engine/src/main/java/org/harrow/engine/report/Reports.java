package org.harrow.engine.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Printable;
import org.harrow.api.control.Progress;
import org.harrow.api.plugin.Status;
import org.harrow.api.settings.Quantities;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.frontier.HostTotals;
import org.harrow.engine.frontier.QueueControl;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.state.Counters;

/** Heritrix's reports, as of the last commit. For one engine thread at a time. */
public record Reports(Path directory, Tally tally, Counters counters, SeedTable seeds, QueueControl queues) {
    /** Longer reports are sorted in runs of this many rows, to bound memory. */
    private static final int SORTED_RUN = 100_000;

    private static final int LISTED_QUEUES = 1000;

    /** The status as Heritrix words it. */
    public static String statusLine(Optional<EndReason> reason) {
        return reason.map(ended -> switch (ended) {
                    case EXHAUSTED -> "Finished";
                    case PAGE_LIMIT -> "Finished - Maximum number of documents limit hit";
                    case BYTE_LIMIT -> "Finished - Maximum amount of data limit hit";
                    case TIME_LIMIT -> "Finished - Timelimit hit";
                    case STOPPED -> "Finished - Ended by operator";
                    case ERROR -> "Finished - Abnormal exit from crawling";
                })
                .orElse("Running");
    }

    public void write(String jobName, Optional<EndReason> reason, Progress progress, List<Crawl.Step> steps)
            throws IOException {
        Files.createDirectories(directory);
        write("crawl", "crawl name: " + Printable.line(jobName), summary(reason, progress));
        write(
                "seeds",
                "[code] [status] [seed] [redirect]",
                seeds.all().filter(SeedTable.Entry::listed).mapMulti(this::seedLines));
        write(
                "hosts",
                "[#urls] [#bytes] [host] [#robots] [#remaining] [#novel-urls] [#novel-bytes] [#dup-by-hash-urls]"
                        + " [#dup-by-hash-bytes] [#not-modified-urls] [#not-modified-bytes]",
                largestFirst(queues.hosts(), host -> host.totals().get(HostTotals.Figure.URLS))
                        .map(Reports::hostLine));
        write(
                "source",
                "[source] [host] [#urls]",
                counters.group(Tally.SOURCES).map(count -> count.name() + " " + count.value()));
        write(
                "mimetype",
                "[#urls] [#bytes] [mime-types]",
                largestFirst(counters.group(Tally.MEDIA_URLS), Counters.Count::value)
                        .map(count -> count.value() + " " + counters.get(Tally.MEDIA_BYTES, count.name()) + " "
                                + count.name()));
        write(
                "responsecode",
                "[#urls] [rescode]",
                largestFirst(counters.group(Tally.STATUSES), Counters.Count::value)
                        .map(count -> count.value() + " " + count.name()));
        write(
                "processors",
                "Processors report - " + Timestamps.DIGITS_14.format(Instant.now()),
                steps.stream().flatMap(this::stepLines));
        write(
                "frontier-summary",
                "Frontier report - " + progress.queued() + " queued, " + progress.inFlight() + " in flight, "
                        + progress.parkedHosts() + " hosts parked; the first " + LISTED_QUEUES + " queues:",
                queues.queues(LISTED_QUEUES).stream()
                        .map(queue -> queue.host() + ": " + queue.size() + " queued, " + queue.done()
                                + " done, waits for " + queue.waitsFor()));
    }

    /** The commonest causes of failure, each with its count. */
    public List<String> commonFailures(int most) {
        return counters.group(Tally.FAILURES)
                .gather(Gatherers.windowFixed(SORTED_RUN))
                .flatMap(
                        run -> largestFirst(run.stream(), Counters.Count::value).limit(most))
                .sorted(Comparator.comparingLong(Counters.Count::value).reversed())
                .limit(most)
                .map(count -> count.value() + (count.value() == 1 ? " URL: " : " URLs: ") + count.name())
                .toList();
    }

    private void write(String name, String header, Stream<String> lines) throws IOException {
        ReportFile.write(directory.resolve(name + "-report.txt"), header, lines);
    }

    private Stream<String> summary(Optional<EndReason> reason, Progress progress) {
        double seconds = Math.max(progress.elapsed().toMillis(), 1) / 1000.0;
        long duplicates = tally.get(Tally.Total.DUPLICATE_URLS);
        long unchanged = tally.get(Tally.Total.NOT_MODIFIED_URLS);
        long unchangedBytes = tally.get(Tally.Total.NOT_MODIFIED_BYTES);
        return Stream.of(
                        "crawl status: " + statusLine(reason),
                        "duration: " + Quantities.formatDuration(progress.elapsed()),
                        "",
                        "seeds crawled: " + progress.seedsCaptured(),
                        "seeds uncrawled: " + (progress.seeds() - progress.seedsCaptured()),
                        "",
                        "hosts visited: "
                                + queues.hosts()
                                        .filter(host -> host.totals().get(HostTotals.Figure.URLS) > 0)
                                        .count(),
                        "",
                        "URIs processed: " + progress.done(),
                        "URI successes: " + progress.fetched(),
                        "URI failures: " + progress.failed(),
                        "URI disregards: " + progress.disregarded(),
                        "",
                        "novel URIs: " + (progress.fetched() - duplicates - unchanged),
                        duplicates == 0 ? null : "duplicate-by-hash URIs: " + duplicates,
                        unchanged == 0 ? null : "not-modified URIs: " + unchanged,
                        "",
                        "total crawled bytes: " + bytes(progress.bytes()),
                        "novel crawled bytes: " + bytes(progress.bytes() - progress.duplicateBytes() - unchangedBytes),
                        duplicates == 0 ? null : "duplicate-by-hash crawled bytes: " + bytes(progress.duplicateBytes()),
                        unchanged == 0 ? null : "not-modified crawled bytes: " + bytes(unchangedBytes),
                        "",
                        "URIs/sec: " + ProgressLog.decimal(progress.fetched() / seconds),
                        "KB/sec: " + Math.round(progress.bytes() / seconds / 1024),
                        "",
                        "pages captured: " + progress.pages(),
                        "end reason: " + reason.map(EndReason::words).orElse("none yet"))
                .filter(Objects::nonNull);
    }

    private void seedLines(SeedTable.Entry entry, Consumer<String> lines) {
        List<SeedOutcome.Fetch> fetches = seeds.outcome(entry.id()).fetches();
        if (fetches.isEmpty()) {
            lines.accept("0 NOTCRAWLED " + entry.seed().url());
        }
        for (int i = 0; i < fetches.size(); i++) {
            int status = fetches.get(i).status();
            boolean redirected = i + 1 < fetches.size();
            // A target that is another seed has a line of its own.
            if (status != Status.UNTRIED || i == 0) {
                lines.accept(status
                        + (status > 0 ? " CRAWLED " : " NOTCRAWLED ")
                        + WebUrl.parse(fetches.get(i).url())
                        + (redirected ? " " + WebUrl.parse(fetches.get(i + 1).url()) : ""));
            }
        }
    }

    private Stream<String> stepLines(Crawl.Step step) {
        return Stream.concat(
                Stream.of(
                        "",
                        "Processor: " + step.name() + " (" + step.bundle() + " " + step.version() + ")",
                        "  " + step.count() + " calls in " + Quantities.formatDuration(step.time()) + ", "
                                + step.failures() + " failed"),
                counters.group(ChainKeeper.counterGroup(step.name()))
                        .map(count -> "  " + count.name() + ": " + count.value()));
    }

    private static String hostLine(QueueControl.Host host) {
        HostTotals totals = host.totals();
        long urls = totals.get(HostTotals.Figure.URLS);
        long bytes = totals.get(HostTotals.Figure.BYTES);
        long duplicateUrls = totals.get(HostTotals.Figure.DUPLICATE_URLS);
        long duplicateBytes = totals.get(HostTotals.Figure.DUPLICATE_BYTES);
        long unchangedUrls = totals.get(HostTotals.Figure.NOT_MODIFIED_URLS);
        long unchangedBytes = totals.get(HostTotals.Figure.NOT_MODIFIED_BYTES);
        return urls + " " + bytes + " " + host.name() + " " + totals.get(HostTotals.Figure.ROBOTS_EXCLUDED) + " "
                + host.queued()
                + " " + (urls - duplicateUrls - unchangedUrls) + " " + (bytes - duplicateBytes - unchangedBytes)
                + " " + duplicateUrls + " " + duplicateBytes + " " + unchangedUrls + " " + unchangedBytes;
    }

    private static String bytes(long count) {
        return count + " (" + Quantities.formatSize(count) + ")";
    }

    private static <T> Stream<T> largestFirst(Stream<T> rows, ToLongFunction<T> size) {
        return rows.gather(Gatherers.windowFixed(SORTED_RUN))
                .flatMap(run ->
                        run.stream().sorted(Comparator.comparingLong(size).reversed()));
    }
}
