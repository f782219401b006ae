package org.harrow.commands.why;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Result;

/** The way from a seed to a URL. A page is logged before what it leads to, so one backward pass finds it. */
final class LinkChain {
    /** A chain through numbered pages can have thousands of steps; this many are kept at each end. */
    private static final int KEPT = 25;

    /** Prerequisites and dropped links are logged before their page. This also ends a cycle of refetched pages. */
    private static final int MAX_RESTARTS = 8;

    private LinkChain() {}

    /** Follows {@code via} from the entry, searching on from where the log stands. */
    static Result.Table to(LogEntry last, BackwardLog log) throws IOException {
        Deque<List<Object>> nearUrl = new ArrayDeque<>();
        Deque<List<Object>> nearSeed = new ArrayDeque<>();
        long leftOut = 0;
        int restarts = 0;
        LogEntry entry = last;
        while (true) {
            (nearUrl.size() < KEPT ? nearUrl : nearSeed)
                    .addFirst(List.of(entry.lastHop(), entry.status(), entry.get("url")));
            if (nearSeed.size() > KEPT) {
                nearSeed.removeLast();
                leftOut++;
            }
            String via = entry.get("via");
            if (via.isEmpty()) {
                break;
            }
            Optional<LogEntry> parent = log.find(via);
            if (parent.isEmpty() && restarts++ < MAX_RESTARTS) {
                log.restart();
                parent = log.find(via);
            }
            if (parent.isEmpty()) {
                nearSeed.addFirst(List.of("not in the log", "", via));
                break;
            }
            entry = parent.get();
        }
        if (leftOut > 0) {
            nearSeed.addLast(List.of(leftOut + " more steps", "", ""));
        }
        nearSeed.addAll(nearUrl);
        return new Result.Table("chain", List.of("reached-as", "status", "url"), List.copyOf(nearSeed));
    }
}
