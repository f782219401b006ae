package org.harrow.rules.traps;

import java.util.function.Predicate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.settings.Setting;
import org.harrow.rules.FileKind;

/**
 * A page that links on in a way that could go on for ever. Real sites do that too, so this only says how to judge it.
 *
 * @param series tells apart the parts of one trap that are judged each by itself
 * @param leadsOn picks the links that go further in
 * @param isEcho picks the tokens that follow from the page's URL alone
 * @param limit how many pages in a row may bring nothing new
 */
record Suspicion(
        Trap trap,
        String series,
        Predicate<Outlink> leadsOn,
        Predicate<String> isEcho,
        Evidence evidence,
        Setting<Long> limit) {

    /** What shows that a page is real. */
    enum Evidence {
        /** Nothing: the URL is absurd already. */
        NONE,
        WORDS,
        WORDS_OR_NUMBERS,
        /** Any difference but the one link to the next page. */
        ANY_CHANGE
    }

    /** A page that is captured keeps its pictures, styles and scripts. */
    boolean cuts(Outlink link) {
        return leadsOn.test(link) && !isPagePart(link);
    }

    static boolean isPagePart(Outlink link) {
        return link.hop() == Hop.EMBED && FileKind.of(link.url()).isEmbeddable();
    }
}
