package org.harrow.engine.links;

import java.util.ArrayList;
import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.settings.Settings;
import org.harrow.engine.report.LogEntry;

/** What has been decided about some links, until {@link LinkRouter#apply} makes it so. For one thread. */
public final class Routing {
    record Accepted(Candidate candidate, String seenKey, Settings settings) {}

    final List<Accepted> accepted = new ArrayList<>();
    /** Out of scope, or dropped by a processor. */
    final List<LogEntry> refused = new ArrayList<>();
    /** Not judged yet, because seeds are loading. */
    final List<Candidate> postponed = new ArrayList<>();
    /** Not judged, because a rule failed. */
    final List<Candidate> undecided = new ArrayList<>();
}
