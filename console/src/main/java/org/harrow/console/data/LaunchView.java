package org.harrow.console.data;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.WebAccess;
import org.harrow.console.http.Exchange;

/** A job's latest launch: from the crawl while that runs, and from its reports afterwards. */
public record LaunchView(Job job, WebAccess access) {
    public static final int PAGE = 100;

    /** The filter and the offset come from the query. */
    public Map<String, Object> log(Exchange exchange) throws IOException {
        String name = exchange.parameter("log").isEmpty() ? "crawl" : exchange.parameter("log");
        if (!List.of("crawl", "not-followed").contains(name)) {
            throw new RefusedException("the log is crawl or not-followed");
        }
        LogFilter filter = new LogFilter(exchange.parameter("text"), exchange.parameter("status"));
        LogTail<?> tail = LogTail.read(
                file("logs/" + name + ".jsonl"), exchange.number("before", Long.MAX_VALUE), PAGE, filter::pick);
        return Data.of("entries", tail.found(), "older", tail.older());
    }

    /** The newest first. */
    public Map<String, Object> alerts(int limit) throws IOException {
        String level = "WARNING: ";
        LogTail<String> tail = LogTail.read(
                file("logs/alerts.log"),
                Long.MAX_VALUE,
                limit,
                line -> line.startsWith(level) ? Optional.of(line.substring(level.length())) : Optional.empty());
        return Data.of("alerts", tail.found());
    }

    /** The commonest first. */
    public Map<String, Object> statusCounts() throws IOException {
        Optional<SortedMap<Integer, Long>> live = live(Crawl::statusCounts);
        SortedMap<Integer, Long> counts = live.orElseGet(TreeMap::new);
        if (live.isEmpty()) {
            rows("responsecode-report.txt", 0, 1000)
                    .forEach(row -> counts.put(Integer.valueOf(row.get(1)), Long.valueOf(row.getFirst())));
        }
        return Data.of(
                "statuses",
                counts.entrySet().stream()
                        .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
                        .map(count -> Data.of("status", count.getKey(), "urls", count.getValue()))
                        .toList());
    }

    /** As of the last reports, the largest first. */
    public Map<String, Object> hosts(long skip) throws IOException {
        return page(
                "hosts",
                skip,
                rows("hosts-report.txt", skip, PAGE + 1).stream()
                        .map(row -> Data.of(
                                "host",
                                row.get(2),
                                "urls",
                                Long.valueOf(row.get(0)),
                                "bytes",
                                Long.valueOf(row.get(1)),
                                "robots-excluded",
                                Long.valueOf(row.get(3)),
                                "left",
                                Long.valueOf(row.get(4))))
                        .toList());
    }

    public Map<String, Object> seeds(long skip) throws IOException {
        List<String> lines = live(crawl -> crawl.qualityReview(skip, PAGE + 1)).orElse(null);
        if (lines == null) {
            lines = new ArrayList<>(lines("quality.csv", 0, 1));
            lines.addAll(lines("quality.csv", skip + 1, PAGE + 1));
        }
        // An attribute may have the name of a column, and the first of the two is the review's.
        try (CsvReader<CsvRecord> csv =
                CsvReader.builder().ofCsvRecord(String.join("\n", lines).replace("\uFEFF", ""))) {
            List<List<String>> table = csv.stream().map(CsvRecord::getFields).toList();
            return page(
                    "seeds",
                    skip,
                    table.stream()
                            .skip(1)
                            .map(row -> seed(column -> row.get(table.getFirst().indexOf(column))))
                            .toList());
        }
    }

    Optional<Path> file(String name) {
        return job.status()
                .launchDirectory()
                .map(launch -> access.resolve(job, launch.getFileName() + "/" + name))
                .filter(Files::isRegularFile);
    }

    private static Map<String, Object> seed(Function<String, String> row) {
        Map<String, Object> seed = Data.of("captured", row.apply("captured").equals("yes"));
        for (String column : List.of("seed", "final_url", "flags", "stopped_because", "source")) {
            seed.put(column.replace('_', '-'), row.apply(column));
        }
        for (String column : List.of("final_status", "pages", "bytes", "embeds_missing", "urls_left")) {
            seed.put(column.replace('_', '-'), Long.valueOf(row.apply(column)));
        }
        return seed;
    }

    private static Map<String, Object> page(String name, long skip, List<?> rows) {
        return Data.of(
                name, rows.subList(0, Math.min(rows.size(), PAGE)), "next", rows.size() > PAGE ? skip + PAGE : 0);
    }

    private List<List<String>> rows(String report, long skip, int limit) throws IOException {
        return lines(report, skip + 1, limit).stream()
                .map(line -> List.of(line.split(" ", -1)))
                .toList();
    }

    private List<String> lines(String report, long skip, int limit) throws IOException {
        Optional<Path> file = file("reports/" + report);
        if (file.isEmpty()) {
            return List.of();
        }
        try (Stream<String> lines = Files.lines(file.get())) {
            return lines.skip(skip).limit(limit).toList();
        }
    }

    private <T> Optional<T> live(Function<Crawl, T> question) {
        try {
            return Optional.of(question.apply(job.crawl()));
        } catch (RefusedException _) {
            return Optional.empty();
        }
    }
}
