package org.harrow.console.pages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.data.NewCrawl;
import org.harrow.console.data.WebCommands;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.Route;

/** The pages that are about no single job. */
record ContainerPages(Container container, Frame frame) {
    /** The fields of the form for a new crawl that are settings, with their keys. */
    private static final Map<String, String> SETTINGS = new TreeMap<>(Map.of(
            "scope",
            "scope.type",
            "pages",
            "limits.max-pages",
            "time",
            "limits.max-time",
            "contact",
            "contact",
            "wacz",
            "wacz.enabled"));

    List<Route> routes() {
        return List.of(
                new Route("GET", "/", this::jobs),
                new Route("GET", "/new", exchange -> newCrawl(exchange, 200, Data.of())),
                new Route("POST", "/new", this::create),
                new Route("GET", "/plugins", this::plugins),
                new Route("GET", "/tasks", this::tasks),
                new Route("GET", "/settings", this::settings));
    }

    private void jobs(Exchange exchange) throws IOException {
        List<Map<String, Object>> jobs = Data.rows(container.statuses(), "jobs").stream()
                .map(JobHeading::of)
                .sorted(Comparator.comparing(job -> !Boolean.TRUE.equals(job.get("active"))))
                .toList();
        frame.send(exchange, 200, "jobs", "Jobs", Data.of("jobs", jobs));
    }

    private void newCrawl(Exchange exchange, int status, Map<String, Object> data) throws IOException {
        data.put(
                "profiles",
                Frame.options(
                        exchange.parameter("profile"),
                        NewCrawl.profiles(container).entrySet().stream()
                                .flatMap(profile -> Stream.of(
                                        profile.getKey(),
                                        profile.getKey()
                                                + (profile.getValue().isEmpty() ? "" : ": ")
                                                + profile.getValue()))
                                .toArray(String[]::new)));
        data.put("explained", container.commands().find("profiles").isPresent());
        data.put(
                "scopes",
                Frame.options(
                        exchange.parameter("scope"),
                        "",
                        "The usual: as the profile says, or below each seed",
                        "page",
                        "Only the seeds' own pages",
                        "prefix",
                        "Everything below each seed",
                        "host",
                        "Each seed's whole host",
                        "domain",
                        "Each seed's domain and its subdomains"));
        frame.send(exchange, status, "new", "New crawl", data);
    }

    private void create(Exchange exchange) throws IOException {
        List<String> settings = SETTINGS.entrySet().stream()
                .filter(field -> !exchange.parameter(field.getKey()).isBlank())
                .map(field -> field.getValue() + "="
                        + exchange.parameter(field.getKey()).strip())
                .collect(Collectors.toCollection(ArrayList::new));
        exchange.parameter("settings").lines().filter(line -> !line.isBlank()).forEach(settings::add);
        try {
            Job job = new NewCrawl(
                            exchange.parameter("name"),
                            List.of(exchange.parameter("seeds")),
                            exchange.parameter("profile"),
                            settings)
                    .create(container);
            if (exchange.parameter("later").isEmpty()) {
                Map<String, Object> launch =
                        Outcome.of(() -> container.commands().run("launch", Optional.of(job), Map.of()));
                if (Boolean.TRUE.equals(launch.get("failed"))) {
                    frame.signIn()
                            .session(exchange)
                            .ifPresent(session -> session.leaveNotice(Data.of("notice", launch)));
                }
            }
            exchange.redirect(Frame.path(job));
        } catch (RefusedException | InvalidUrlException e) {
            newCrawl(exchange, 400, Data.of("notice", Outcome.refusal(String.valueOf(e.getMessage()))));
        }
    }

    private void plugins(Exchange exchange) throws IOException {
        Map<String, Object> result = ask("plugins", exchange).asMap();
        frame.send(
                exchange,
                200,
                "plugins",
                "Plug-ins",
                Data.of("plugins", result.get("plugins"), "inactive", Outcome.inactiveByReason(result)));
    }

    private void tasks(Exchange exchange) throws IOException {
        List<?> related = container.commands().usages().stream()
                .filter(usage -> !usage.onJob() && usage.name().startsWith("task-"))
                .map(WebCommands::describe)
                .toList();
        Map<String, Object> page = Data.of("related", related);
        Result rest = Outcome.takeTable(
                ask("tasks", exchange), TaskRows.COLUMNS, rows -> page.put("tasks", TaskRows.of(rows)));
        page.put("answer", Outcome.of(rest));
        frame.send(exchange, 200, "tasks", "Tasks", page);
    }

    private void settings(Exchange exchange) throws IOException {
        Map<String, Object> page = Data.of();
        Result rest = Outcome.takeTable(ask("config", exchange), List.of("key", "value"), rows -> {
            for (Map<String, Object> row : rows) {
                row.put("stored", "stored".equals(row.get("from")));
                row.put("changeable", !Boolean.TRUE.equals(row.get("privileged")));
            }
            page.put("settings", rows);
        });
        page.put("answer", Outcome.of(rest));
        frame.send(exchange, 200, "settings", "Settings", page);
    }

    private Result ask(String command, Exchange exchange) throws IOException {
        WebCommands.requireReading(container.commands().usage(command), exchange);
        return container.commands().run(command, Optional.empty(), Map.of());
    }
}
