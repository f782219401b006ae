package org.harrow.console.pages;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.console.data.Container;
import org.harrow.console.data.Data;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.Route;

/** The tabs that only some jobs have: the states of explored pages, and the workers of a cluster. */
record FeatureTabs(Container container, Frame frame) {
    /** Whether the tab that rests on this command has anything to show for the job. */
    static boolean concerns(String command, Job job) {
        return switch (command) {
            case "states" ->
                job.status()
                        .launchDirectory()
                        .filter(launch -> Files.isDirectory(launch.resolve("states")))
                        .isPresent();
            case "cluster" -> namesBrokers(job);
            default -> true;
        };
    }

    List<Route> routes() {
        return List.of(
                new Route("GET", "/jobs/{job}/states", this::states),
                new Route("GET", "/jobs/{job}/cluster", this::cluster));
    }

    private void states(Exchange exchange) throws IOException {
        String text = exchange.parameter("url").strip();
        Map<String, Object> page = ask("states", exchange, text.isEmpty() ? Map.of() : Map.of("url", List.of(text)));
        if (page.get("result") instanceof Result result) {
            Map<String, Object> found = result.asMap();
            List<Map<String, Object>> states = Data.rows(found, "states");
            List<Map<String, Object>> pages = Data.rows(found, "pages");
            Map<Object, List<Map<String, Object>>> byPage =
                    states.stream().collect(Collectors.groupingBy(state -> String.valueOf(state.get("page"))));
            for (Map<String, Object> explored : pages) {
                explored.put("listed", byPage.getOrDefault(explored.get("page"), List.of()));
                explored.put("tone", "exhausted".equals(explored.get("end")) ? "good" : "warn");
            }
            page.put("explored", pages);
            page.put("remarks", Data.texts(found.get("messages")));
        }
        frame.send(exchange, 200, "states", "States", page);
    }

    private void cluster(Exchange exchange) throws IOException {
        Map<String, Object> page = ask("cluster", exchange, Map.of("partitions", List.of("true")));
        if (page.get("result") instanceof Result result) {
            page.put("cluster", result.asMap());
        }
        frame.send(exchange, 200, "cluster", "Cluster", page);
    }

    /** The command's "result", or else its refusal as an "answer". */
    private Map<String, Object> ask(String command, Exchange exchange, Map<String, List<String>> values)
            throws IOException {
        try {
            return Data.of("result", container.commands().run(command, Optional.of(container.job(exchange)), values));
        } catch (RefusedException e) {
            return Data.of("answer", Outcome.refusal(String.valueOf(e.getMessage())));
        }
    }

    private static boolean namesBrokers(Job job) {
        try {
            return !"".equals(job.settings().getOrDefault("cluster.brokers", ""));
        } catch (RefusedException _) {
            // The page on which its configuration can be mended must still open.
            return false;
        }
    }
}
