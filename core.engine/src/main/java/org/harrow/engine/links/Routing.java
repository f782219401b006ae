package org.harrow.engine.links;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.settings.Settings;
import org.harrow.engine.report.LogEntry;

/** What has been decided about some links, until {@link LinkRouter#apply} makes it so. For one thread. */
public final class Routing {
    private static final int MAX_LINKS_HELD = 5000;

    record Accepted(Candidate candidate, String seenKey, Settings settings) {}

    final List<Accepted> accepted = new ArrayList<>();
    /** Out of scope, or dropped by a processor. */
    final List<LogEntry> refused = new ArrayList<>();
    /** Not judged yet, because seeds are loading. */
    final List<Candidate> postponed = new ArrayList<>();
    /** Not judged, because a rule failed. */
    final List<Candidate> undecided = new ArrayList<>();

    private final Consumer<Routing> applyEarly;

    /** For a single link. */
    public Routing() {
        this(_ -> {
            throw new IllegalStateException("too many links for one atomic section");
        });
    }

    /**
     * For all the links of a page, which may be too many for the heap and for one transaction. Beyond a few thousand
     * they are applied in parts, ahead of the page; if a crash makes it be fetched again, they have been seen.
     */
    public Routing(Consumer<Routing> applyEarly) {
        this.applyEarly = applyEarly;
    }

    void applyIfLarge() {
        if (accepted.size() + refused.size() + postponed.size() >= MAX_LINKS_HELD) {
            applyEarly.accept(this);
            List.of(accepted, refused, postponed, undecided).forEach(List::clear);
        }
    }
}
