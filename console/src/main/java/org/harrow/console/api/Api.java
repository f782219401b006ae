package org.harrow.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.console.access.SignIn;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.data.LaunchView;
import org.harrow.console.data.NewCrawl;
import org.harrow.console.data.WebCommands;
import org.harrow.console.http.Download;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.FaceServlet;
import org.harrow.console.http.HttpProblem;
import org.harrow.console.http.Route;

/** The routes for programs. openapi.json describes each, and tests hold the two together. */
public final class Api implements FaceServlet.Face {
    private static final String ROOT = "/api/v1";
    private static final String JOB = ROOT + "/jobs/{job}";
    private static final String HEALTH = "/health";

    @FunctionalInterface
    private interface Answer {
        Object to(Exchange exchange) throws IOException;
    }

    private final Container container;
    private final SignIn signIn;
    private final List<Route> routes;

    public Api(Container container, SignIn signIn) {
        this.container = container;
        this.signIn = signIn;
        routes = List.of(
                json("GET", HEALTH, _ -> Data.of("status", "up")),
                new Route(
                        "GET",
                        "/metrics",
                        exchange -> exchange.send(
                                200,
                                Metrics.MEDIA_TYPE,
                                Metrics.of(container.ownJobs()).getBytes(UTF_8))),
                new Route(
                        "GET",
                        ROOT + "/openapi.json",
                        exchange -> exchange.sendResource("api/openapi.json", "application/json")),
                json(
                        "GET",
                        ROOT + "/commands",
                        _ -> Data.of(
                                "commands",
                                container.commands().usages().stream()
                                        .map(WebCommands::describe)
                                        .toList())),
                json("GET", ROOT + "/commands/{command}", this::runCommand),
                json("POST", ROOT + "/commands/{command}", this::runCommand),
                json(
                        "GET",
                        ROOT + "/profiles",
                        _ -> Data.of(
                                "profiles",
                                List.copyOf(NewCrawl.profiles(container).keySet()))),
                json("GET", ROOT + "/jobs", _ -> container.statuses()),
                new Route("POST", ROOT + "/jobs", this::create),
                json("GET", JOB, exchange -> container.status(container.job(exchange))),
                json("GET", JOB + "/commands/{command}", this::runCommand),
                json("POST", JOB + "/commands/{command}", this::runCommand),
                json("GET", JOB + "/rates", exchange -> container.rates().of(launch(exchange))),
                json("GET", JOB + "/statuses", exchange -> launch(exchange).statusCounts()),
                json("GET", JOB + "/seeds", exchange -> launch(exchange).seeds(exchange.number("skip", 0))),
                json("GET", JOB + "/hosts", exchange -> launch(exchange).hosts(exchange.number("skip", 0))),
                json("GET", JOB + "/alerts", exchange -> launch(exchange).alerts(LaunchView.PAGE)),
                json("GET", JOB + "/log", exchange -> launch(exchange).log(exchange)),
                json(
                        "GET",
                        JOB + "/files",
                        exchange -> container.files(container.job(exchange)).list(exchange.parameter("launch"))),
                new Route(
                        "GET",
                        JOB + "/files/{path}",
                        exchange -> Download.send(
                                exchange,
                                container.files(container.job(exchange)).find(exchange.variable("path")))),
                json(
                        "GET",
                        JOB + "/config",
                        exchange -> Data.of("text", container.editor().text(container.job(exchange)))),
                new Route("PUT", JOB + "/config", this::save),
                json(
                        "POST",
                        JOB + "/config/check",
                        exchange -> problems(container.editor().check(container.job(exchange), text(exchange)))));
    }

    /** A session only reads, as for a download: a change by cookie would need the pages' token. */
    @Override
    public void handle(Exchange exchange) throws IOException {
        boolean admitted = exchange.path().equals(HEALTH)
                || (exchange.isGet() && signIn.session(exchange).isPresent())
                || signIn.withBasic(exchange);
        if (!admitted) {
            throw new HttpProblem(401, "give the user name and the password, by Basic authentication");
        }
        Route.dispatch(routes, exchange);
    }

    @Override
    public void sendProblem(Exchange exchange, HttpProblem problem) throws IOException {
        if (problem.status() == 401) {
            exchange.response().setHeader("WWW-Authenticate", "Basic realm=\"Harrow\", charset=\"UTF-8\"");
        }
        exchange.sendJson(problem.status(), Data.of("error", problem.words()));
    }

    List<Route> routes() {
        return routes;
    }

    private Object runCommand(Exchange exchange) throws IOException {
        String name = exchange.variable("command");
        Usage usage = container.commands().usage(name);
        if (exchange.isGet()) {
            WebCommands.requireReading(usage, exchange);
        }
        Map<String, List<String>> values = new HashMap<>();
        // The body comes first: asking for the parameters would read one that is labelled as a form, as curl's are.
        exchange.jsonBody()
                .forEach((parameter, value) -> values.put(
                        parameter,
                        WebCommands.holdsValue(usage, parameter) && value != null
                                ? List.of(Data.yaml(value))
                                : Data.texts(value)));
        exchange.parameters().forEach(values::putIfAbsent);
        Result result = container.commands().run(name, container.target(exchange), values);
        return Data.of("ok", result.status() == 0, "result", result.asMap());
    }

    private void create(Exchange exchange) throws IOException {
        Map<String, Object> body = new HashMap<>(exchange.jsonBody());
        NewCrawl wish = new NewCrawl(
                String.join("", Data.texts(body.remove("name"))),
                Data.texts(body.remove("seeds")),
                String.join("", Data.texts(body.remove("profile"))),
                Data.texts(body.remove("settings")));
        if (!(Objects.requireNonNullElse(body.remove("launch"), true) instanceof Boolean launch) || !body.isEmpty()) {
            throw new RefusedException("a new crawl has name, seeds, profile, settings and launch (true or false)");
        }
        Job job = wish.create(container);
        if (launch) {
            container.commands().ask("launch", job);
        }
        exchange.response().setHeader("Location", ROOT + "/jobs/" + Exchange.encode(job.name()));
        exchange.sendJson(201, container.status(job));
    }

    private void save(Exchange exchange) throws IOException {
        List<JobEditor.Problem> problems = container.save(container.job(exchange), text(exchange));
        exchange.sendJson(problems.isEmpty() ? 200 : 422, problems(problems));
    }

    private LaunchView launch(Exchange exchange) {
        return container.launch(container.job(exchange));
    }

    private static String text(Exchange exchange) throws IOException {
        if (exchange.jsonBody().get("text") instanceof String text) {
            return text;
        }
        throw new RefusedException("the body needs \"text\", a string that holds the job.yaml");
    }

    private static Map<String, Object> problems(List<JobEditor.Problem> problems) {
        return Data.of("problems", problems.stream().map(Data::problem).toList());
    }

    private static Route json(String method, String pattern, Answer answer) {
        return new Route(method, pattern, exchange -> exchange.sendJson(200, answer.to(exchange)));
    }
}
