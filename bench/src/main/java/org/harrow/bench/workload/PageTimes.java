package org.harrow.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.DoubleStream;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Timed;

/** Times the console's pages on a job: first as it finished, then continued and paused. It leaves the job stopped. */
record PageTimes(Path folder, String seed, Report report, String column) {
    private static final String AUTH = "bench:bench";
    private static final String JOB = "jobs/" + Harrow.JOB;
    private static final int REQUESTS = 5;

    /** In these, JOB stands for the job's page and SEED for a seed's URL. */
    private static final List<String> PAGES = List.of(
            "",
            "JOB",
            "JOB/seeds",
            "JOB/hosts",
            "JOB/log",
            "JOB/log?text=never-seen",
            "JOB/log?status=5xx",
            "JOB/why?url=SEED",
            "JOB/chains",
            "JOB/files",
            "JOB/config",
            "metrics");

    void measure(int pageLimit) throws IOException {
        try (Timed serve = Harrow.plain().start(folder, List.of("serve", "--jobs", ".", "--port", 0, "--auth", AUTH));
                HttpClient client = HttpClient.newHttpClient()) {
            serve.await("it served", () -> serve.output().contains("Serving the jobs in"));
            String root = serve.output().replaceFirst("(?s).*console is at (\\S+).*", "$1");
            String commands = root + "api/v1/" + JOB + "/commands/";
            timePages(client, root, "page /");
            seconds(client, "POST", commands + "launch?paused=true&set=limits.max-pages=" + pageLimit);
            timePages(client, root, "live: page /");
            seconds(client, "POST", commands + "teardown");
        }
    }

    /** The median of a few requests. */
    private void timePages(HttpClient client, String root, String label) {
        for (String page : PAGES) {
            String url = root + page.replace("JOB", JOB).replace("SEED", seed);
            double[] times = DoubleStream.generate(() -> seconds(client, "GET", url))
                    .limit(REQUESTS)
                    .sorted()
                    .toArray();
            report.add(label + page, column, times[REQUESTS / 2]);
        }
    }

    private static double seconds(HttpClient client, String method, String url) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(AUTH.getBytes(UTF_8)))
                .build();
        long start = System.nanoTime();
        HttpResponse<String> answer =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (answer.statusCode() != 200) {
            throw new IllegalStateException(url + " answered " + answer.statusCode() + ": " + answer.body());
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
