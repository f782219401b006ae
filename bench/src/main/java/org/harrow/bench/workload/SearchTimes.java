package org.harrow.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.web.Articles;
import org.harrow.bench.web.GeneratedWeb;
import org.harrow.bench.web.SmallPages;
import org.harrow.bench.web.Web;
import org.harrow.testkit.internal.Folders;

/** Crawls the same articles without and with the search index, and times queries through each face. */
final class SearchTimes implements Workload {
    private static final int HOSTS = 200;
    private static final int PAGES_PER_HOST = 500;
    private static final int REQUESTS = 11;
    private static final int SHELL_REPEATS = 40;

    /**
     * One kind of query.
     *
     * @param options by name, without dashes
     * @param finds what the answer must have
     */
    private record Question(String kind, String query, Map<String, String> options, String finds) {
        String asParameters() {
            return "?query=" + URLEncoder.encode(query, UTF_8)
                    + options.entrySet().stream()
                            .map(option -> "&" + option.getKey() + "=" + URLEncoder.encode(option.getValue(), UTF_8))
                            .collect(Collectors.joining());
        }

        List<String> asOptions() {
            return options.entrySet().stream()
                    .flatMap(option -> Stream.of("--" + option.getKey(), option.getValue()))
                    .toList();
        }
    }

    @Override
    public void run(Trial trial, Report report) throws IOException {
        try (var web =
                new GeneratedWeb(Math.max(2, trial.scaled(HOSTS)), new Articles(PAGES_PER_HOST), Duration.ZERO)) {
            for (int run = 0; run < trial.runs(); run++) {
                crawl(trial, web, false, report);
                Path folder = crawl(trial, web, true, report);
                String figures =
                        Harrow.command(folder, "index", "--out", Harrow.JOB).replaceAll("\\s+", " ");
                report.check(
                        figures.contains(
                                "captures-added 0 versions " + web.pages().orElseThrow() + " "),
                        "the crawl did not index every page once: " + figures);
                ask(folder, questions(web.seeds()), report);
            }
        }
    }

    private static Path crawl(Trial trial, Web web, boolean indexed, Report report) throws IOException {
        String row = indexed ? "crawl with the index" : "crawl without";
        Path folder = trial.fresh(indexed ? "indexed" : "plain");
        Path seeds = Files.write(
                folder.resolve("seeds.csv"),
                Stream.concat(
                                Stream.of("url,shelf"),
                                IntStream.range(0, web.seeds().size())
                                        .mapToObj(host -> web.seeds().get(host) + "," + host % 5))
                        .toList());
        Path job = folder.resolve(Harrow.JOB);
        long start = System.currentTimeMillis();
        try (Timed crawl = trial.harrow()
                .startCrawl(folder, List.of("--seeds", seeds, "--delay", 0, "--set", "index.enabled=" + indexed))) {
            report.add(row, crawl.finish(0));
        }
        report.add(
                row,
                "Last fetch s",
                (job.resolve("latest/logs/crawl.log").toFile().lastModified() - start) / 1e3);
        report.add(row, "WARC MB", Folders.size(job.resolve("latest/warcs")) / 1e6);
        report.add(row, "Index MB", indexed ? Folders.size(job.resolve("search-index")) / 1e6 : 0);
        return folder;
    }

    private static List<Question> questions(List<String> seeds) {
        List<String> spaced = Articles.words(0, 7);
        String page = SmallPages.path(7).substring(1);
        String common = Articles.word(0) + " " + Articles.word(1);
        String rarest =
                spaced.stream().max(Comparator.comparingInt(String::length)).orElseThrow();
        return List.of(
                new Question("the commonest word", Articles.word(0), Map.of(), "«"),
                new Question("a word of a page", rarest, Map.of(), "«" + rarest),
                new Question("five words", String.join(" ", spaced.subList(20, 25)), Map.of(), seeds.get(0) + page),
                new Question(
                        "a phrase of six words",
                        '"' + String.join(" ", spaced.subList(20, 26)) + '"',
                        Map.of(),
                        seeds.get(0) + page),
                new Question("the two commonest words as a phrase", '"' + common + '"', Map.of(), "«" + common),
                new Question("a prefix of two letters", Articles.word(40).substring(0, 2) + "*", Map.of(), "«"),
                new Question(
                        "eight CJK characters",
                        String.join("", Articles.words(1, 7).subList(20, 28)),
                        Map.of(),
                        seeds.get(1) + page),
                new Question(
                        "the two commonest CJK characters",
                        Articles.character(0) + Articles.character(1),
                        Map.of(),
                        "«"),
                new Question("two words, by host", common, Map.of("host", Web.address(0)), seeds.get(0)),
                new Question(
                        "two words, by attribute and date",
                        common,
                        Map.of("attribute", "shelf=0", "from", "2020"),
                        "«"));
    }

    private static void ask(Path folder, List<Question> questions, Report report) throws IOException {
        for (Question question : questions) {
            List<String> words = new ArrayList<>(List.of("search", "--out", Harrow.JOB, question.query()));
            words.addAll(question.asOptions());
            try (Timed process = Harrow.plain().start(folder, words)) {
                report.add(
                        question.kind(),
                        "Command line ms",
                        1e3 * process.finish(0).wallSeconds());
                report.check(
                        process.output().contains(question.finds()),
                        question.kind() + " did not find " + question.finds());
            }
        }
        try (Timed serve = PageTimes.serve(folder);
                HttpClient client = HttpClient.newHttpClient()) {
            String root = PageTimes.consoleOf(serve);
            // The benchmark's own client is slow the first time. This touches neither the commands nor an index.
            var _ = PageTimes.seconds(client, "GET", root + "health");
            // What it costs to start a shell and attach it. No user asks sooner after a start than this takes.
            double start = Double.MAX_VALUE;
            for (int attempt = 0; attempt < 3; attempt++) {
                start = Math.min(start, inShell(folder, "jobs", 1));
            }
            for (Question question : questions) {
                double[] api = requests(
                        client, root + "api/v1/jobs/" + Harrow.JOB + "/commands/search" + question.asParameters());
                report.add(question.kind(), "API first ms", api[0]);
                report.add(question.kind(), "API ms", median(api));
                report.add(
                        question.kind(),
                        "Page ms",
                        median(requests(client, root + "jobs/" + Harrow.JOB + "/search" + question.asParameters())));
                String line = "search '" + question.query() + "' "
                        + String.join(
                                " ",
                                question.asOptions().stream()
                                        .map(word -> "'" + word + "'")
                                        .toList());
                report.add(question.kind(), "Shell ms", (inShell(folder, line, SHELL_REPEATS) - start) / SHELL_REPEATS);
            }
        }
    }

    private static double inShell(Path folder, String line, int times) throws IOException {
        try (Timed shell = Harrow.plain()
                .start(
                        folder,
                        List.of("shell", "--jobs", ".", "-c", String.join("; ", Collections.nCopies(times, line))))) {
            return 1e3 * shell.finish(0).wallSeconds();
        }
    }

    private static double[] requests(HttpClient client, String url) {
        return DoubleStream.generate(() -> 1e3 * PageTimes.seconds(client, "GET", url))
                .limit(REQUESTS)
                .toArray();
    }

    private static double median(double[] times) {
        return DoubleStream.of(times).sorted().toArray()[times.length / 2];
    }
}
