package org.harrow.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.harrow.api.control.Job;
import org.harrow.api.control.Usage;
import org.harrow.console.access.SignIn;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.http.Exchange;

/** What surrounds every page: the menus, the job's heading, and the outcome of the last form. */
record Frame(Container container, SignIn signIn, Templates templates) {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    /** A menu's entry; one that names a command is there only while that command is. */
    private record Link(String label, String path, String command) {}

    private static final List<Link> MENU = List.of(
            new Link("Jobs", "/", ""),
            new Link("New crawl", "/new", ""),
            new Link("Tasks", "/tasks", "tasks"),
            new Link("Plug-ins", "/plugins", "plugins"),
            new Link("Settings", "/settings", "config"),
            new Link("Commands", "/commands", ""));

    private static final List<Link> TABS = List.of(
            new Link("Overview", "", ""),
            new Link("Seeds", "/seeds", ""),
            new Link("Hosts", "/hosts", ""),
            new Link("Log", "/log", ""),
            new Link("Why?", "/why", "why"),
            new Link("Search", "/search", "search"),
            new Link("States", "/states", "states"),
            new Link("Cluster", "/cluster", "cluster"),
            new Link("Chains", "/chains", "chains"),
            new Link("Files", "/files", ""),
            new Link("Configuration", "/config", ""),
            new Link("More", "/commands", ""));

    static String path(Job job) {
        return "/jobs/" + Exchange.encode(job.name());
    }

    /** A page for someone who is signed in, with the heading of the job in the path if there is one. */
    void send(Exchange exchange, int status, String template, String title, Map<String, Object> data)
            throws IOException {
        Map<String, Object> model =
                Data.of("signed-in", true, "page-title", title, "here", exchange.path(), "form", form(exchange));
        Set<String> commands =
                container.commands().usages().stream().map(Usage::name).collect(Collectors.toSet());
        Optional<Job> job = container.target(exchange);
        model.put("menu", links(MENU, "", job.isPresent() ? "/" : exchange.path(), commands));
        if (job.isPresent()) {
            model.put("crawl", JobHeading.of(container.status(job.get())));
            model.put("base", path(job.get()));
            List<Link> tabs = TABS.stream()
                    .filter(tab -> FeatureTabs.concerns(tab.command, job.get()))
                    .toList();
            model.put("tabs", links(tabs, path(job.get()), exchange.path(), commands));
        }
        signIn.session(exchange).ifPresent(session -> {
            model.put("csrf", session.csrfToken());
            // The script's refreshes must leave a notice to the page that it is meant for.
            if (exchange.request().getHeader("Harrow-Refresh") == null) {
                model.putAll(session.takeNotice());
            }
        });
        model.putAll(data);
        sendBare(exchange, status, template, model);
    }

    void sendBare(Exchange exchange, int status, String template, Map<String, Object> model) throws IOException {
        byte[] page = templates.page(template, model).getBytes(UTF_8);
        exchange.response().setHeader("Content-Security-Policy", POLICY);
        exchange.send(status, "text/html;charset=utf-8", page);
    }

    /** What was typed, to be shown again. */
    static Map<String, Object> form(Exchange exchange) {
        Map<String, Object> form = Data.of();
        exchange.parameters().forEach((name, values) -> {
            if (!values.getLast().isEmpty()) {
                form.put(name, new Templates.Lines(values.getLast()));
            }
        });
        return form;
    }

    static List<Map<String, Object>> options(String chosen, String... valuesAndLabels) {
        return Data.of((Object[]) valuesAndLabels).entrySet().stream()
                .map(option -> Data.of(
                        "value",
                        option.getKey(),
                        "label",
                        option.getValue(),
                        "chosen",
                        option.getKey().equals(chosen)))
                .toList();
    }

    private static List<Map<String, Object>> links(List<Link> links, String base, String here, Set<String> commands) {
        return links.stream()
                .filter(link -> link.command.isEmpty() || commands.contains(link.command))
                .map(link -> Data.of(
                        "label",
                        link.label,
                        "href",
                        base + link.path,
                        "current",
                        here.equals(base + link.path)
                                || (link.path.length() > 1 && here.startsWith(base + link.path + "/"))))
                .toList();
    }
}
