package org.harrow.browser.explore;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.harrow.api.url.WebUrl;
import org.harrow.browser.explore.StateGraph.Click;
import org.harrow.browser.explore.StateGraph.Progress;
import org.harrow.browser.explore.StateGraph.State;
import org.openqa.selenium.json.Json;

/** The finished exploration of one page. */
public final class Exploration {
    /** The folder of a launch that holds the graphs. */
    public static final String FOLDER = "states";

    static final int VERSION = 1;

    /** Why an exploration ended. */
    public enum End {
        EXHAUSTED,
        STATE_LIMIT,
        TIME_LIMIT,
        STOPPED,
        ERROR
    }

    private final WebUrl page;
    private final StateGraph graph;
    private final End end;
    private final String detail;

    Exploration(WebUrl page, StateGraph graph, End end, String detail) {
        this.page = page;
        this.graph = graph;
        this.end = end;
        this.detail = detail;
    }

    /** The end in lower case with dashes. */
    public String reason() {
        return word(end);
    }

    /** The states that no other page need explore again. */
    public List<String> exploredFingerprints() {
        return graph.states().stream()
                .filter(state -> state.progress == Progress.EXPLORED)
                .map(state -> state.fingerprint)
                .toList();
    }

    public String toJson() {
        List<Object> states = new ArrayList<>();
        List<Object> clicks = new ArrayList<>();
        Map<State, List<Click>> paths = graph.states().isEmpty() ? Map.of() : graph.pathsFrom(graph.first());
        for (State state : graph.states()) {
            List<String> path = paths.getOrDefault(state, List.of()).stream()
                    .map(click -> click.control().label())
                    .toList();
            states.add(new TreeMap<>(Map.of(
                    "id",
                    state.id,
                    "url",
                    state.url,
                    "title",
                    state.title,
                    "shows",
                    state.excerpt,
                    "path",
                    path,
                    "fingerprint",
                    state.fingerprint,
                    "progress",
                    word(state.progress),
                    "avoided",
                    state.avoided)));
            state.clicks.forEach(click -> clicks.add(new TreeMap<>(Map.of(
                    "from",
                    state.id,
                    "to",
                    click.target().id,
                    "label",
                    click.control().label(),
                    "refused",
                    click.refused()))));
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("version", VERSION);
        json.put("page", page.toString());
        json.put("end", reason());
        json.put("detail", detail);
        json.put("states", states);
        json.put("clicks", clicks);
        return new Json().toJson(json) + "\n";
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
