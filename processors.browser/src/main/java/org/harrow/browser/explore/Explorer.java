package org.harrow.browser.explore;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.harrow.browser.chromium.RenderingException;
import org.harrow.browser.explore.Exploration.End;
import org.harrow.browser.explore.StateGraph.Click;
import org.harrow.browser.explore.StateGraph.Progress;
import org.harrow.browser.explore.StateGraph.State;
import org.harrow.browser.page.PageRun;
import org.harrow.browser.page.Tab;

/** Tries every control of every state of one page, nearest states first. For one thread. */
public final class Explorer {
    /** Long enough for a clock with seconds to tick. */
    private static final Duration WATCH = Duration.ofMillis(1100);

    private final PageRun run;
    private final Supplier<Tab> reload;
    private final Predicate<String> exploredElsewhere;
    private final StateGraph graph = new StateGraph();
    private final Fingerprints fingerprints = new Fingerprints();

    /** Links that only lead to another document, which is the same in every state. */
    private final Set<String> plainLinks = new HashSet<>();

    private Tab tab;
    private Snapshot shown;

    /** {@code reload} closes the tab in use, and gives one with the page as {@code tab} has it now. */
    public Explorer(PageRun run, Tab tab, Supplier<Tab> reload, Predicate<String> exploredElsewhere) {
        this.run = run;
        this.tab = tab;
        this.reload = reload;
        this.exploredElsewhere = exploredElsewhere;
        run.allowance().grant(run.settings().get(ExploreSettings.MAX_TIME), ExploreSettings.MAX_TIME);
        this.shown = Snapshot.of(tab);
    }

    /** Empty if the page has nothing to click, or is a state that another page's exploration has covered. */
    public Optional<Exploration> explore() {
        End end;
        String detail = "";
        try {
            if (shown.controls().isEmpty() || exploredElsewhere.test(fingerprints.of(shown))) {
                return Optional.empty();
            }
            learnWhatChangesByItself();
            if (enter(List.of()).progress == Progress.EXPLORED_ELSEWHERE) {
                return Optional.empty();
            }
            end = clickThrough();
        } catch (RenderingException e) {
            detail = e.reason();
            end = switch (e.kind()) {
                case STOPPED -> End.STOPPED;
                case TIMEOUT -> End.TIME_LIMIT;
                case MEMORY, CRASH, ERROR -> End.ERROR;
            };
        }
        return Optional.of(new Exploration(run.url(), graph, end, detail));
    }

    private void learnWhatChangesByItself() {
        Snapshot first = shown;
        long start = System.nanoTime();
        run.await(() -> System.nanoTime() - start > WATCH.toNanos());
        fingerprints.learn(first, Snapshot.of(tab));
        loadAgain();
        fingerprints.learn(first, shown);
    }

    private End clickThrough() {
        for (Optional<State> next = nearestOpen(); next.isPresent(); next = nearestOpen()) {
            State state = next.get();
            state.untried.removeIf(control -> plainLinks.contains(state.url + " " + control.href()));
            if (state.untried.isEmpty()) {
                state.progress = Progress.EXPLORED;
            } else if (!returnTo(state)) {
                state.progress = Progress.UNREACHABLE;
                if (state.equals(graph.first())) {
                    throw new RenderingException(
                            RenderingException.Kind.ERROR, "the page shows something else each time that it loads");
                }
            } else if (!tryControl(state, state.untried.remove())) {
                return End.STATE_LIMIT;
            }
        }
        return End.EXHAUSTED;
    }

    private Optional<State> nearestOpen() {
        long maxDepth = run.settings().get(ExploreSettings.MAX_DEPTH);
        return graph.pathsFrom(graph.first()).entrySet().stream()
                .filter(path -> path.getKey().progress == Progress.OPEN
                        && path.getValue().size() < maxDepth)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Returns false if it led to a state for which there is no room. */
    private boolean tryControl(State from, Control control) {
        Collection<String> before = shown.parts().values();
        int departures = tab.departures();
        int refusals = tab.refusals();
        if (!click(control)) {
            return true;
        }
        tab.collectLinks();
        Optional<State> known = current();
        if (known.isEmpty() && graph.states().size() >= run.settings().get(ExploreSettings.MAX_STATES)) {
            return false;
        }
        State target = known.orElseGet(() -> enter(before));
        boolean refused = tab.refusals() > refusals;
        if (!target.equals(from) || refused) {
            from.clicks.add(new Click(control, target, refused));
        } else if (tab.departures() > departures
                && control.href().length() > 1
                && !control.href().startsWith("javascript:")) {
            plainLinks.add(from.url + " " + control.href());
        }
        return true;
    }

    /** Adds what is shown as a new state. */
    private State enter(Collection<String> before) {
        State state = graph.add(fingerprints.of(shown), shown, before);
        if (exploredElsewhere.test(state.fingerprint)) {
            state.progress = Progress.EXPLORED_ELSEWHERE;
            return state;
        }
        for (Control control : shown.controls()) {
            if (control.isAllowedBy(run.policy())) {
                state.untried.add(control);
            } else {
                state.avoided.add(control.label());
            }
        }
        return state;
    }

    /** Takes the shortest path from where the page is, and failing that, from a fresh load. */
    private boolean returnTo(State state) {
        if (replayTo(state)) {
            return true;
        }
        loadAgain();
        return replayTo(state);
    }

    private boolean replayTo(State state) {
        Optional<List<Click>> path = current().map(here -> graph.pathsFrom(here).get(state));
        return path.isPresent()
                && path.get().stream()
                        .allMatch(step -> click(step.control()) && current().equals(Optional.of(step.target())));
    }

    private boolean click(Control control) {
        String before = fingerprints.of(shown);
        if (!tab.clickControl(control.path(), control.label())) {
            return false;
        }
        shown = Snapshot.of(tab);
        if (!fingerprints.of(shown).equals(before)) {
            tab.scrollThrough();
            shown = Snapshot.of(tab);
        }
        return true;
    }

    private void loadAgain() {
        tab = reload.get();
        shown = Snapshot.of(tab);
    }

    private Optional<State> current() {
        return graph.find(fingerprints.of(shown));
    }
}
