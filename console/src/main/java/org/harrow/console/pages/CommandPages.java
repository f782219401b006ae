package org.harrow.console.pages;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.control.Usage;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.data.WebCommands;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.Route;

/** A form for any command that is open to the web, and the handling of every form that runs one. */
record CommandPages(Container container, Frame frame) {
    List<Route> routes() {
        return Stream.of("", "/jobs/{job}")
                .flatMap(base -> Stream.of(
                        new Route("GET", base + "/commands", this::list),
                        new Route("GET", base + "/commands/{command}", this::form),
                        new Route("POST", base + "/commands/{command}", this::submit)))
                .toList();
    }

    /** The values of a form: one for each line that is not blank. The console's own fields start with "_". */
    static Map<String, List<String>> values(Exchange exchange, Usage usage) {
        Map<String, List<String>> values = new HashMap<>();
        exchange.parameters().forEach((name, typed) -> {
            if (!name.startsWith("_")) {
                values.put(
                        name,
                        WebCommands.holdsValue(usage, name)
                                ? typed
                                : typed.stream()
                                        .flatMap(String::lines)
                                        .map(String::strip)
                                        .filter(line -> !line.isEmpty())
                                        .toList());
            }
        });
        return values;
    }

    /** The fields of a command's form, for inputs.html. */
    static List<Map<String, Object>> inputs(Usage usage) {
        return WebCommands.offered(usage).stream().map(CommandPages::input).toList();
    }

    private void list(Exchange exchange) throws IOException {
        boolean onJob = container.target(exchange).isPresent();
        List<?> commands = container.commands().usages().stream()
                .filter(usage -> usage.onJob() == onJob)
                .map(WebCommands::describe)
                .toList();
        frame.send(exchange, 200, "commands", "Commands", Data.of("commands", commands));
    }

    private void form(Exchange exchange) throws IOException {
        Usage usage = container.commands().usage(exchange.variable("command"));
        Map<String, List<String>> values = values(exchange, usage);
        Map<String, Object> data = Data.of("command", WebCommands.describe(usage));
        data.put("inputs", inputs(usage));
        boolean complete = usage.parameters().stream()
                .noneMatch(
                        parameter -> parameter.kind() == Usage.Kind.REQUIRED && !values.containsKey(parameter.name()));
        if (usage.web() == Usage.Web.READS && complete) {
            data.put(
                    "answer",
                    Outcome.of(() -> container.commands().run(usage.name(), container.target(exchange), values)));
        }
        frame.send(exchange, 200, "command", usage.name(), data);
    }

    /** Sends the browser back to the form's page, so that reloading that repeats nothing. */
    private void submit(Exchange exchange) throws IOException {
        Usage usage = container.commands().usage(exchange.variable("command"));
        Optional<Job> job = container.target(exchange);
        Map<String, List<String>> values = values(exchange, usage);
        Map<String, Object> outcome = Outcome.of(() -> container.commands().run(usage.name(), job, values));
        Map<String, Object> notice = Data.of("notice", outcome);
        if (Boolean.TRUE.equals(outcome.get("failed")) || values.containsKey("preview")) {
            notice.put("form", Frame.form(exchange));
        }
        frame.signIn().session(exchange).ifPresent(session -> session.leaveNotice(notice));
        boolean deleted = job.isPresent() && !Files.exists(job.get().directory());
        exchange.redirect(deleted ? "/" : Pages.localPath(exchange.parameter("_back")));
    }

    private static Map<String, Object> input(Usage.Parameter parameter) {
        boolean lines = parameter.kind() == Usage.Kind.REST || parameter.holds() == Usage.Holds.ASSIGNMENTS;
        boolean flag = parameter.kind() == Usage.Kind.FLAG;
        // Which values were typed is known only to the frame, so the template asks for them by a name that it is given.
        Mustache.Lambda typed = (part, out) -> {
            for (int level = 0; ; level++) {
                if (part.context(level) instanceof Map<?, ?> model && model.get("form") instanceof Map<?, ?> form) {
                    if (form.get(parameter.name()) instanceof Templates.Lines text) {
                        part.execute(Map.of("value", text), out);
                    }
                    return;
                }
            }
        };
        return Data.of(
                "input",
                parameter.name(),
                "description",
                parameter.description(),
                "flag",
                flag,
                "lines",
                lines,
                "line",
                !flag && !lines,
                "required",
                parameter.kind() == Usage.Kind.REQUIRED && parameter.holds() != Usage.Holds.VALUE,
                "typed",
                typed);
    }
}
