package org.harrow.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.web.SmallPages;
import org.harrow.itest.CrawlLogLine;

/** Times the console's pages on a job: first as it finished, then continued and paused. It leaves the job stopped. */
record PageTimes(Path folder, String seed, Report report, String column) {
    private static final String AUTH = "bench:bench";
    private static final String JOB = "jobs/" + Harrow.JOB;
    private static final int REQUESTS = 5;

    /** In these, JOB stands for the job's page. */
    private static final List<String> PAGES = List.of(
            "",
            "JOB",
            "JOB/seeds",
            "JOB/hosts",
            "JOB/log",
            "JOB/log?text=never-seen",
            "JOB/log?status=5xx",
            "JOB/chains",
            "JOB/files",
            "JOB/config",
            "metrics");

    private static final Pattern LOGGED_URL = Pattern.compile("\"url\":\"(http[^\"]+\\.html)\"");
    private static final int END_BYTES = 64 << 10;

    private record Question(String url, String answer) {}

    void measure(int pageLimit) throws IOException {
        try (Timed serve = serve(folder);
                HttpClient client = HttpClient.newHttpClient()) {
            String root = consoleOf(serve);
            String commands = root + "api/v1/" + JOB + "/commands/";
            Map<String, Question> questions = questions();
            timePages(client, root, "page /");
            // Nothing has opened the finished job's state yet. The Why? tab does that while the URL is being typed.
            report.add("page /JOB/why, unannounced", column, seconds(client, "GET", why(root, seed + "never-seen")));
            timeQuestions(client, root, "page /", questions);
            seconds(client, "POST", commands + "launch?paused=true&set=limits.max-pages=" + pageLimit);
            timePages(client, root, "live: page /");
            timeQuestions(client, root, "live: page /", questions);
            seconds(client, "POST", commands + "teardown");
        }
    }

    /** A seed that the site lacks. */
    static String missingUrl(String seed) {
        return seed + "missing";
    }

    /** A page of the site that the crawl is to exclude. */
    static String rejectedUrl(String seed) {
        return url(seed, 9);
    }

    static Timed serve(Path folder) throws IOException {
        return Harrow.plain().start(folder, List.of("serve", "--jobs", ".", "--port", 0, "--auth", AUTH));
    }

    /** Waits until the console is open, and gives its URL. */
    static String consoleOf(Timed serve) throws IOException {
        serve.await("it served", () -> serve.output().contains("Serving the jobs in"));
        return serve.output().replaceFirst("(?s).*console is at (\\S+).*", "$1");
    }

    /** The median of a few requests. */
    private void timePages(HttpClient client, String root, String label) {
        for (String page : PAGES) {
            String url = root + page.replace("JOB", JOB);
            double[] times = DoubleStream.generate(() -> seconds(client, "GET", url))
                    .limit(REQUESTS)
                    .sorted()
                    .toArray();
            report.add(label + page, column, times[REQUESTS / 2]);
        }
    }

    /** A URL of each kind, and the words that the answer must have. */
    private Map<String, Question> questions() throws IOException {
        Map<String, Question> questions = new LinkedHashMap<>();
        questions.put("the first seed", new Question(seed, "Captured."));
        questions.put("the last capture", new Question(lastCapture(), "Captured."));
        questions.put("failed", new Question(missingUrl(seed), "answered 404"));
        questions.put("queued", new Question(queuedPage(), "it is queued"));
        questions.put("rejected", new Question(rejectedUrl(seed), "outside the scope"));
        questions.put("never seen", new Question(seed + "never-seen", "show no link to it"));
        return questions;
    }

    /** A page of the first site that the crawl has found, and not reached. */
    private String queuedPage() throws IOException {
        Set<String> logged;
        try (Stream<String> lines = Files.lines(folder.resolve(Harrow.JOB).resolve("latest/logs/crawl.log"))) {
            logged = lines.filter(line -> line.contains(seed))
                    .map(line -> CrawlLogLine.parse(line).url())
                    .collect(Collectors.toSet());
        }
        for (int page = CommandTimes.PAGES_PER_HOST - 1; page > 0; page--) {
            if (!logged.contains(url(seed, page)) && logged.contains(url(seed, SmallPages.parent(page)))) {
                return url(seed, page);
            }
        }
        throw new IOException("The crawl has left no page of " + seed + " queued");
    }

    private static String url(String seed, int page) {
        return URI.create(seed).resolve(SmallPages.path(page)).toString();
    }

    private String lastCapture() throws IOException {
        Path log = folder.resolve(Harrow.JOB).resolve("latest/logs/crawl.jsonl");
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - END_BYTES));
            return LOGGED_URL
                    .matcher(new String(in.readAllBytes(), UTF_8))
                    .results()
                    .toList()
                    .getLast()
                    .group(1);
        }
    }

    /** The slowest of a few requests, since a user asks each question once. */
    private void timeQuestions(HttpClient client, String root, String label, Map<String, Question> questions) {
        questions.forEach((kind, question) -> report.add(
                label + "JOB/why, " + kind,
                column,
                DoubleStream.generate(() -> seconds(client, "GET", why(root, question.url), question.answer))
                        .limit(REQUESTS)
                        .max()
                        .orElseThrow()));
    }

    private static String why(String root, String url) {
        return root + JOB + "/why?url=" + URLEncoder.encode(url, UTF_8);
    }

    static double seconds(HttpClient client, String method, String url) {
        return seconds(client, method, url, "");
    }

    private static double seconds(HttpClient client, String method, String url, String expected) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(AUTH.getBytes(UTF_8)))
                .build();
        long start = System.nanoTime();
        HttpResponse<String> answer =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (answer.statusCode() != 200 || !answer.body().contains(expected)) {
            throw new IllegalStateException(url + " answered " + answer.statusCode() + ": " + answer.body());
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
