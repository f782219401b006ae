package org.harrow.rules.traps;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/** Suspects a dated page that links to other dates. A link that has an id besides its date is to an article. */
final class Calendars {
    private static final int FIRST_YEAR_OF_THE_WEB = 1991;

    /** How far the years in a calendar's menus reach. */
    private static final int MENU_YEARS = 15;

    private Calendars() {}

    static Optional<Suspicion> suspect(Visit page) {
        WebUrl url = page.url();
        OptionalInt dated = Dates.yearOf(url);
        if (dated.isEmpty()) {
            return Optional.empty();
        }
        int year = dated.getAsInt();
        Set<String> own = Set.copyOf(Tokens.ofTarget(url));
        Predicate<String> isEcho = token -> own.contains(token) || Dates.explains(token, year, MENU_YEARS);
        Predicate<Outlink> leadsOn =
                link -> link.url().host().equals(url.host()) && !link.url().equals(url) && isMereDate(link.url(), own);
        if (page.outlinks().stream().noneMatch(leadsOn)) {
            return Optional.empty();
        }
        // Each era is judged by itself, so that this year's events do not keep the year 2500 going.
        boolean plausible = Dates.isPlausible(year);
        return Optional.of(new Suspicion(
                Trap.at(url, Dates.start(url.requestTarget()), "an endless calendar"),
                (plausible ? "near " : "far ") + (year < FIRST_YEAR_OF_THE_WEB ? "before the web" : "since"),
                leadsOn,
                isEcho,
                plausible ? Suspicion.Evidence.WORDS_OR_NUMBERS : Suspicion.Evidence.WORDS,
                plausible ? Patience.EMPTY : Patience.LOOPING));
    }

    /** Whether a link has a date, and no other number that the page's own URL lacks. */
    private static boolean isMereDate(WebUrl link, Set<String> pageTokens) {
        OptionalInt year = Dates.yearOf(link);
        return year.isPresent()
                && Tokens.ofTarget(link).stream()
                        .filter(Tokens::isNumber)
                        .allMatch(token -> pageTokens.contains(token) || Dates.explains(token, year.getAsInt(), 1));
    }
}
