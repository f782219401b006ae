package org.harrow.commands.why;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.control.Result;
import org.harrow.api.control.UrlLog;

/** The way from a seed to a URL. */
final class LinkChain {
    /** A chain through numbered pages can have thousands of steps, each of which would be a look-up. */
    private static final int MAX_STEPS = 100;

    private LinkChain() {}

    /** Follows {@code via} from the entry. */
    static Result.Table to(LogLine last, UrlLog done) throws IOException {
        Deque<List<Object>> steps = new ArrayDeque<>();
        Set<String> passed = new HashSet<>();
        for (LogLine entry = last; ; ) {
            steps.addFirst(List.of(entry.lastHop(), entry.status(), entry.get("url")));
            passed.add(entry.get("url"));
            String via = entry.get("via");
            if (via.isEmpty()) {
                break;
            } else if (steps.size() == MAX_STEPS || passed.contains(via)) {
                // Pages that were fetched again can lead to one another.
                steps.addFirst(List.of("earlier steps", "", via));
                steps.addFirst(List.of("seed", "", entry.get("seed")));
                break;
            }
            Optional<LogLine> parent = LogLine.find(done, via);
            if (parent.isEmpty()) {
                steps.addFirst(List.of("not in the log", "", via));
                break;
            }
            entry = parent.get();
        }
        return new Result.Table("chain", List.of("reached-as", "status", "url"), List.copyOf(steps));
    }
}
