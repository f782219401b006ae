package org.harrow.console.pages;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.Route;

/** job.yaml in a text area, with its problems at their lines. */
record EditorPage(Container container, Frame frame) {
    List<Route> routes() {
        return List.of(
                new Route("GET", "/jobs/{job}/config", this::show),
                new Route("POST", "/jobs/{job}/config", this::submit));
    }

    private void show(Exchange exchange) throws IOException {
        try {
            String text = container.editor().text(container.job(exchange));
            send(exchange, text, version(text), List.of(), Data.of());
        } catch (RefusedException e) {
            frame.send(
                    exchange,
                    200,
                    "config",
                    "Configuration",
                    Data.of("notice", Outcome.refusal(String.valueOf(e.getMessage()))));
        }
    }

    private void submit(Exchange exchange) throws IOException {
        Job job = container.job(exchange);
        String text = exchange.parameter("text").replace("\r\n", "\n");
        String current = version(container.editor().text(job));
        if (!exchange.parameter("check").isEmpty()) {
            List<JobEditor.Problem> problems = container.editor().check(job, text);
            send(
                    exchange,
                    text,
                    exchange.parameter("version"),
                    problems,
                    problems.isEmpty() ? notice("There are no problems. Nothing is saved yet.") : Data.of());
        } else if (!current.equals(exchange.parameter("version"))) {
            send(
                    exchange,
                    text,
                    current,
                    List.of(),
                    Data.of(
                            "notice",
                            Outcome.refusal(
                                    "job.yaml has changed since you opened it. Save again to replace it all the same.")));
        } else {
            List<JobEditor.Problem> problems = container.save(job, text);
            if (problems.isEmpty()) {
                frame.signIn()
                        .session(exchange)
                        .ifPresent(session -> session.leaveNotice(
                                notice("Saved. It applies when the crawl is next started or continued.")));
                exchange.redirect(exchange.path());
            } else {
                send(exchange, text, current, problems, Data.of());
            }
        }
    }

    private void send(
            Exchange exchange, String text, String version, List<JobEditor.Problem> problems, Map<String, Object> data)
            throws IOException {
        data.put(
                "editor",
                Data.of(
                        "text",
                        new Templates.Lines(text),
                        "version",
                        version,
                        "faulty",
                        !problems.isEmpty(),
                        "problems",
                        problems.stream().map(Data::problem).toList()));
        frame.send(exchange, problems.isEmpty() ? 200 : 422, "config", "Configuration", data);
    }

    private static Map<String, Object> notice(String words) {
        return Data.of("notice", Outcome.of(Result.message(words)));
    }

    private static String version(String text) {
        return Integer.toHexString(text.hashCode());
    }
}
