package org.harrow.browser.explore;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The states of one page, and the clicks that lead from one to another. For one thread. */
final class StateGraph {
    private static final int EXCERPT_CHARS = 200;

    /** What has become of a state's controls. */
    enum Progress {
        OPEN,
        EXPLORED,
        /** Another page's exploration has clicked them. */
        EXPLORED_ELSEWHERE,
        /** Its path did not lead to it again. */
        UNREACHABLE
    }

    /** One state; the first is the page as it loads. */
    static final class State {
        final int id;
        final String fingerprint;
        final String url;
        final String title;
        final String excerpt;
        final Deque<Control> untried = new ArrayDeque<>();
        final List<Click> clicks = new ArrayList<>();
        final List<String> avoided = new ArrayList<>();
        Progress progress = Progress.OPEN;

        private State(int id, String fingerprint, Snapshot snapshot, String excerpt) {
            this.id = id;
            this.fingerprint = fingerprint;
            this.url = snapshot.url();
            this.title = snapshot.title();
            this.excerpt = excerpt;
        }
    }

    /** A click and where it led; {@code refused} says that a request of the page was kept back. */
    record Click(Control control, State target, boolean refused) {}

    private final Map<String, State> states = new LinkedHashMap<>();

    Collection<State> states() {
        return states.values();
    }

    State first() {
        return states.values().iterator().next();
    }

    Optional<State> find(String fingerprint) {
        return Optional.ofNullable(states.get(fingerprint));
    }

    /** Adds a state, which is described by the text that it shows beyond {@code before}. */
    State add(String fingerprint, Snapshot snapshot, Collection<String> before) {
        Set<String> old = new HashSet<>(before);
        String news = snapshot.parts().values().stream()
                .filter(text -> !old.contains(text))
                .limit(EXCERPT_CHARS)
                .collect(Collectors.joining(" "));
        String excerpt = news.substring(
                0, news.offsetByCodePoints(0, Math.min(EXCERPT_CHARS, news.codePointCount(0, news.length()))));
        State state = new State(states.size(), fingerprint, snapshot, excerpt);
        states.put(fingerprint, state);
        return state;
    }

    /** The shortest known path to every state that can be reached from {@code start}, nearest first. */
    Map<State, List<Click>> pathsFrom(State start) {
        Map<State, List<Click>> paths = new LinkedHashMap<>();
        paths.put(start, List.of());
        for (Deque<State> next = new ArrayDeque<>(List.of(start)); !next.isEmpty(); ) {
            State state = next.remove();
            for (Click click : state.clicks) {
                if (!paths.containsKey(click.target)) {
                    List<Click> longer = new ArrayList<>(requireNonNull(paths.get(state)));
                    longer.add(click);
                    paths.put(click.target, longer);
                    next.add(click.target);
                }
            }
        }
        return paths;
    }
}
