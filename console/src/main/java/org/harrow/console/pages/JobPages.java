package org.harrow.console.pages;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.Quantities;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.data.LaunchView;
import org.harrow.console.data.WebCommands;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.Route;

/** The tabs of a job. */
record JobPages(Container container, Frame frame) {
    private static final int ALERTS = 8;
    private static final int QUEUES = 8;

    @FunctionalInterface
    private interface Content {
        Map<String, Object> of(Job job, Exchange exchange) throws IOException;
    }

    List<Route> routes() {
        return List.of(
                tab("", "overview", "Overview", this::overview),
                tab("/seeds", "seeds", "Seeds", this::seeds),
                tab("/hosts", "hosts", "Hosts", this::hosts),
                tab("/log", "log", "Log", this::log),
                tab("/why", "why", "Why?", this::why),
                tab("/search", "search", "Search", this::search),
                tab("/chains", "chains", "Chains", this::chains),
                tab("/files", "files", "Files", this::files));
    }

    private Route tab(String path, String template, String title, Content content) {
        return new Route(
                "GET",
                "/jobs/{job}" + path,
                exchange -> frame.send(exchange, 200, template, title, content.of(container.job(exchange), exchange)));
    }

    private Map<String, Object> overview(Job job, Exchange exchange) throws IOException {
        LaunchView launch = container.launch(job);
        return Data.of(
                "charts", Charts.ofRates(Data.rows(container.rates().of(launch), "rates")),
                "bars", Charts.ofStatuses(Data.rows(launch.statusCounts(), "statuses")),
                "newest-alerts", launch.alerts(ALERTS).get("alerts"),
                "queues",
                        Data.rows(
                                whileLaunched("queues", job, Map.of("limit", List.of(String.valueOf(QUEUES)))),
                                "queues"));
    }

    private Map<String, Object> seeds(Job job, Exchange exchange) throws IOException {
        Map<String, Object> page = container.launch(job).seeds(exchange.number("skip", 0));
        List<Map<String, Object>> seeds = Data.rows(page, "seeds");
        for (Map<String, Object> seed : seeds) {
            StatusWords.add(seed, "final-status");
            seed.put("moved", !Objects.equals(seed.get("seed"), seed.get("final-url")));
        }
        page.put("seeds", seeds);
        return page;
    }

    private Map<String, Object> hosts(Job job, Exchange exchange) throws IOException {
        Map<String, Object> page = container.launch(job).hosts(exchange.number("skip", 0));
        Map<String, Object> live =
                whileLaunched("queues", job, Map.of("limit", List.of(String.valueOf(LaunchView.PAGE))));
        List<Map<String, Object>> queues = Data.rows(live, "queues");
        queues.forEach(queue ->
                queue.put("held", String.valueOf(queue.get("waits-for")).contains("operator")));
        page.put("queues", queues);
        page.put("more-queues", queues.size() == LaunchView.PAGE);
        return page;
    }

    private Map<String, Object> log(Job job, Exchange exchange) throws IOException {
        Map<String, Object> page = container.launch(job).log(exchange);
        List<Map<String, Object>> entries = Data.rows(page, "entries");
        entries.forEach(entry -> StatusWords.add(entry, "status"));
        page.put("entries", entries);
        if (exchange.parameter("log").equals("not-followed")) {
            // Each entry links to its explanation, which asks whether it was queued after all.
            job.expectQuestions();
        }
        page.put("exact-status", exchange.parameter("status").matches("-?\\d+"));
        page.put(
                "logs",
                Frame.options(exchange.parameter("log"), "crawl", "Crawl log", "not-followed", "Links not followed"));
        page.put(
                "statuses",
                Frame.options(
                        exchange.parameter("status"),
                        "",
                        "Any status",
                        "2xx",
                        "Captured (2xx)",
                        "3xx",
                        "Redirects (3xx)",
                        "4xx",
                        "Not found or refused (4xx)",
                        "5xx",
                        "Server errors (5xx)",
                        "failed",
                        "Failed or left out"));
        return page;
    }

    private Map<String, Object> search(Job job, Exchange exchange) throws IOException {
        return new SearchPage(container.commands()).of(job, exchange);
    }

    private Map<String, Object> chains(Job job, Exchange exchange) throws IOException {
        List<Map<String, Object>> steps = Data.rows(whileLaunched("chains", job, Map.of()), "steps");
        steps.forEach(step ->
                step.put("time", Quantities.formatDuration(Duration.ofMillis((long) Data.number(step, "ms")))));
        Function<Map<String, Object>, List<?>> group = titles -> titles.entrySet().stream()
                .map(chain -> Data.of(
                        "heading",
                        chain.getValue(),
                        "steps",
                        steps.stream()
                                .filter(step -> chain.getKey().equals(step.get("chain")))
                                .toList()))
                .toList();
        return Data.of(
                "known", !steps.isEmpty(),
                "chains",
                        group.apply(Data.of(
                                "candidate",
                                "Candidate chain",
                                "fetch",
                                "Fetch chain",
                                "disposition",
                                "Disposition chain")),
                "others", group.apply(Data.of("rules", "Rules", "-", "Seed modules and canonicalizers")),
                "inactive", Outcome.inactiveByReason(whileLaunched("plugins", job, Map.of())));
    }

    private Map<String, Object> files(Job job, Exchange exchange) throws IOException {
        Map<String, Object> page = container.files(job).list(exchange.parameter("launch"));
        Map<String, List<Object>> groups = new LinkedHashMap<>();
        Stream.of("Archive", "Reports", "Logs and indexes").forEach(heading -> groups.put(heading, new ArrayList<>()));
        for (Map<String, Object> file : Data.rows(page, "files")) {
            String path = String.valueOf(file.get("path"));
            file.put("file", path.substring(path.lastIndexOf('/') + 1));
            file.put("link", Exchange.encode(path).replace("%2F", "/"));
            String heading = path.contains("/warcs/") || path.endsWith(".wacz")
                    ? "Archive"
                    : path.contains("/reports/") ? "Reports" : "Logs and indexes";
            requireNonNull(groups.get(heading)).add(file);
        }
        page.put(
                "groups",
                groups.entrySet().stream()
                        .map(group -> Data.of("heading", group.getKey(), "members", group.getValue()))
                        .toList());
        page.put(
                "choices",
                Data.texts(page.get("launches")).stream()
                        .map(launch -> Data.of(
                                "value",
                                launch,
                                "label",
                                launch.replaceFirst("(....)(..)(..)(..)(..)(..)", "$1-$2-$3 $4:$5:$6 UTC"),
                                "chosen",
                                launch.equals(page.get("launch"))))
                        .toList());
        return page;
    }

    private Map<String, Object> why(Job job, Exchange exchange) throws IOException {
        Usage usage = container.commands().usage("why");
        if (exchange.parameter("url").isBlank()) {
            job.expectQuestions();
            return Data.of();
        }
        return Data.of("answer", Outcome.of(() -> run(usage, job, exchange)));
    }

    private Result run(Usage usage, Job job, Exchange exchange) throws IOException {
        WebCommands.requireReading(usage, exchange);
        return container.commands().run(usage.name(), Optional.of(job), CommandPages.values(exchange, usage));
    }

    private Map<String, Object> whileLaunched(String command, Job job, Map<String, List<String>> values)
            throws IOException {
        try {
            return container.commands().run(command, Optional.of(job), values).asMap();
        } catch (RefusedException _) {
            return Map.of();
        }
    }
}
