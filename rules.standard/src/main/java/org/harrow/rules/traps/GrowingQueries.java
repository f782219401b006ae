package org.harrow.rules.traps;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/** Suspects a page whose query has grown from that of the page before it, and grows again in one of its links. */
final class GrowingQueries {
    /** Up to here a query may well be a list's category, page and order, whose items differ only in numbers. */
    private static final int ORDINARY_PARAMETERS = 3;

    private static final int ORDINARY_LENGTH = 100;
    private static final int ABSURD_LENGTH = 1000;
    private static final int ABSURD_REPETITIONS = 3;

    private GrowingQueries() {}

    static Optional<Suspicion> suspect(Visit page) {
        WebUrl url = page.url();
        String query = url.query().orElse("");
        Predicate<Outlink> leadsOn = link -> grows(url, link.url());
        if (query.isEmpty()
                || page.candidate().via().filter(via -> grows(via, url)).isEmpty()
                || page.outlinks().stream().noneMatch(leadsOn)) {
            return Optional.empty();
        }
        return Optional.of(new Suspicion(
                Trap.onHostOf(url, "a growing query"),
                "",
                leadsOn,
                Set.copyOf(Tokens.ofTarget(url))::contains,
                evidence(query),
                Patience.LOOPING));
    }

    /** A longer query on the same path, or one that carries the earlier URL along, as a "return to" parameter does. */
    private static boolean grows(WebUrl earlier, WebUrl later) {
        String before = earlier.query().orElse("");
        String after = later.query().orElse("");
        if (before.isEmpty()
                || after.length() <= before.length()
                || !later.host().equals(earlier.host())) {
            return false;
        }
        if (later.path().equals(earlier.path())) {
            return after.startsWith(before) || !Tokens.differInNumbersOnly(before, after);
        }
        return Set.copyOf(Tokens.ofTarget(later)).containsAll(Tokens.ofTarget(earlier));
    }

    private static Suspicion.Evidence evidence(String query) {
        List<String> parameters = List.of(query.split("&"));
        if (query.length() > ABSURD_LENGTH
                || parameters.stream()
                        .anyMatch(p -> !p.isEmpty() && Collections.frequency(parameters, p) >= ABSURD_REPETITIONS)) {
            return Suspicion.Evidence.NONE;
        }
        return parameters.size() > ORDINARY_PARAMETERS || query.length() > ORDINARY_LENGTH
                ? Suspicion.Evidence.WORDS
                : Suspicion.Evidence.WORDS_OR_NUMBERS;
    }
}
