package org.harrow.engine.chain;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;

/**
 * The ways into a job's chains. Work enters for one leg at a time: the fetch, the rendering, or the short steps before
 * and after them. So a slow download holds up nobody but a departing fetcher. Any engine thread may call it.
 */
final class Lanes {
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A stage that may take long, and so is cut short when it cannot be waited for. */
    record LongLane(Stage stage, Turnstile turnstile, Set<Visit> underWay) {
        LongLane(Stage stage) {
            this(stage, new Turnstile(), ConcurrentHashMap.newKeySet());
        }

        /** The chains are asked for once the pass is inside. */
        void run(Pass pass, Supplier<Chains> chains) {
            Visit visit = pass.visit();
            turnstile.enter();
            underWay.add(visit);
            try {
                pass.run(chains.get(), stage);
            } finally {
                underWay.remove(visit);
                turnstile.leave();
            }
        }

        void cancel() {
            underWay.forEach(Visit::cancel);
        }

        void shutAndCancel() {
            var _ = turnstile.drain(Duration.ZERO);
            cancel();
        }

        private void clearFor(List<RunningService> leaving, Duration patience) {
            if (leaving.stream().anyMatch(service -> service.offer().stage() == stage) && !turnstile.drain(patience)) {
                cancel();
                var _ = turnstile.drain(GRACE);
            }
        }
    }

    final Turnstile work = new Turnstile();
    final LongLane fetching = new LongLane(Stage.FETCH);
    final LongLane rendering = new LongLane(Stage.RENDER);

    void open() {
        work.open();
        fetching.turnstile.open();
        rendering.turnstile.open();
    }

    /** Holds new work back, so that a response that has arrived waits for a missing service. */
    void hold() {
        var _ = work.drain(Duration.ZERO);
        var _ = fetching.turnstile.drain(Duration.ZERO);
    }

    /** Holds short steps back, and gives those inside time to finish. */
    void drainWork() {
        var _ = work.drain(GRACE);
    }

    /** Shuts and empties the lanes in which these services run. */
    void clearFor(List<RunningService> leaving) {
        rendering.clearFor(leaving, Duration.ZERO);
        fetching.clearFor(leaving, GRACE);
        drainWork();
    }

    /** From now on, work that finds its lane shut is turned away instead of waiting. */
    void end() {
        work.end();
        fetching.turnstile.end();
        rendering.turnstile.end();
        rendering.shutAndCancel();
    }
}
