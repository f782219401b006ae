package org.harrow.browser.explore;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.browser.chromium.Fields;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.json.JsonException;
import org.osgi.service.component.annotations.Component;

/** Lists the states that a job's latest launch has found. */
@Component
public final class StatesCommand implements Command {
    private static final int MAX_ROWS = 5000;

    @Override
    public Usage usage() {
        return Usage.onJob("states", "List the explored pages and their states.")
                .with(Usage.Kind.OPTIONAL, "url", "Only the pages in whose URL this text is found.")
                .onWeb(Usage.Web.READS);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Optional<Path> folder = arguments
                .job()
                .status()
                .launchDirectory()
                .map(launch -> launch.resolve(Exploration.FOLDER))
                .filter(Files::isDirectory);
        if (folder.isEmpty()) {
            return Result.message("No page has been explored. Crawl with --explore, or set explore.enabled.");
        }
        List<List<Object>> pages = new ArrayList<>();
        List<List<Object>> states = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.get())) {
            files.filter(file -> file.toString().endsWith(".json"))
                    .takeWhile(_ -> pages.size() + states.size() < MAX_ROWS)
                    .map(GraphFile::read)
                    .filter(graph -> graph.text("page")
                            .contains(arguments.optional("url").orElse("")))
                    .forEach(graph -> list(graph, pages, states));
        }
        Comparator<List<Object>> byPage =
                Comparator.comparing(row -> row.getFirst().toString());
        pages.sort(byPage);
        states.sort(byPage);
        List<Result.Part> parts = new ArrayList<>();
        parts.add(new Result.Table("pages", List.of("page", "states", "end", "detail"), pages));
        parts.add(new Result.Table("states", List.of("page", "state", "url", "path", "shows"), states));
        if (pages.size() + states.size() >= MAX_ROWS) {
            parts.add(new Result.Message("There may be more. Give a part of a URL to narrow the list."));
        }
        return new Result(0, parts);
    }

    private static void list(Fields graph, List<List<Object>> pages, List<List<Object>> states) {
        String page = graph.text("page");
        pages.add(List.of(page, graph.objects("states").size(), graph.text("end"), graph.text("detail")));
        for (Fields state : graph.objects("states")) {
            List<?> labels = state.get("path").orElse("") instanceof List<?> list ? list : List.of();
            String path = labels.stream().map(String::valueOf).collect(Collectors.joining(" > "));
            states.add(List.of(page, state.number("id"), state.text("url"), path, state.text("shows")));
        }
    }

    /** A class of its own, so that registering the command loads nothing of the library. */
    private static final class GraphFile {
        static Fields read(Path file) {
            try {
                Fields graph = Fields.of(new Json().toType(Files.readString(file), Json.MAP_TYPE));
                if (graph.number("version") != Exploration.VERSION) {
                    throw new RefusedException(file + " is not a state graph of version " + Exploration.VERSION);
                }
                return graph;
            } catch (IOException | JsonException e) {
                throw new RefusedException(file + " cannot be read as a state graph", e);
            }
        }
    }
}
