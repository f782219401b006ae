package org.harrow.rules.traps;

import java.util.Optional;
import java.util.function.Predicate;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/** Suspects a page that links to its own URL with other numbers. Most such pages are real, so any change clears it. */
final class NumberedSeries {
    private NumberedSeries() {}

    static Optional<Suspicion> suspect(Visit page) {
        WebUrl url = page.url();
        String target = url.requestTarget();
        int firstNumber = Tokens.firstNumber(target);
        if (firstNumber == target.length()) {
            return Optional.empty();
        }
        String start = url.origin() + target.substring(0, firstNumber);
        Predicate<Outlink> leadsOn = link -> link.url().toString().startsWith(start)
                && Tokens.differInNumbersOnly(target, link.url().requestTarget());
        return page.outlinks().stream().anyMatch(leadsOn)
                ? Optional.of(new Suspicion(
                        Trap.at(url, firstNumber, "an endless series"),
                        "",
                        leadsOn,
                        _ -> false,
                        Suspicion.Evidence.ANY_CHANGE,
                        Patience.EMPTY))
                : Optional.empty();
    }
}
