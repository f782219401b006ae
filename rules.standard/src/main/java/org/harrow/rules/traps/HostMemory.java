package org.harrow.rules.traps;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.rules.traps.Suspicion.Evidence;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;

/**
 * What the suspected pages of one host have shown so far. A passage is the text between two tags, or a link's target; it
 * is remembered once by its words alone, and once with its numbers.
 */
final class HostMemory {
    /** The heading "Page 7" is new even after a link to /page/7. */
    private static final String TEXT = "text";

    private static final String LINK = "link";

    private final Passages words = new Passages();
    private final Passages numbers = new Passages();

    /** Remembers a page, and answers what was new in it. */
    synchronized Novelty read(Visit page, Document document, Suspicion suspicion) {
        var reading = new Reading(Set.copyOf(Tokens.ofTarget(page.url())), suspicion);
        document.nodeStream(TextNode.class).forEach(reading::text);
        page.outlinks().forEach(reading::link);
        if (suspicion.evidence() == Evidence.ANY_CHANGE) {
            document.nodeStream(DataNode.class).forEach(reading::script);
        }
        return reading.novelty();
    }

    private final class Reading {
        private final Set<String> urlTokens;
        private final Suspicion suspicion;
        private boolean hasProse;
        private boolean newWords;
        private boolean newNumbers;
        private int newOnwardLinks;

        Reading(Set<String> urlTokens, Suspicion suspicion) {
            this.urlTokens = urlTokens;
            this.suspicion = suspicion;
        }

        void text(TextNode node) {
            if (!node.isBlank()) {
                hasProse |= !node.parentNameIs("a");
                passage(TEXT, Tokens.ofText(node.getWholeText()));
            }
        }

        void link(Outlink link) {
            if (Suspicion.isPagePart(link)) {
                // A daily comic's page has nothing but the date and a picture named after it.
                newNumbers |= numbers.add(link.url().path().hashCode());
            }
            if (suspicion.leadsOn().test(link)) {
                newOnwardLinks += addNumbers(LINK, Tokens.ofTarget(link.url())) ? 1 : 0;
            } else {
                passage(LINK, Tokens.ofTarget(link.url()));
            }
        }

        void script(DataNode data) {
            newNumbers |= numbers.add(data.getWholeData().hashCode());
        }

        Novelty novelty() {
            if (newWords) {
                return Novelty.WORDS;
            }
            boolean changed = switch (suspicion.evidence()) {
                case NONE, WORDS -> false;
                case WORDS_OR_NUMBERS -> newNumbers || newOnwardLinks > 0;
                // A page of nothing but links does not say that it is empty.
                case ANY_CHANGE -> newNumbers || newOnwardLinks > 1 || !hasProse;
            };
            return changed ? Novelty.NUMBERS : Novelty.NONE;
        }

        private void passage(String place, List<String> tokens) {
            List<String> telling = new ArrayList<>(tokens);
            telling.removeIf(token -> Tokens.isNumber(token)
                    || urlTokens.contains(token)
                    || suspicion.isEcho().test(token));
            newWords |= !telling.isEmpty() && words.add(telling.hashCode());
            // A calendar may count its months in the URL, and show the date only in its text.
            newNumbers |= addNumbers(place, tokens)
                    && !(Dates.isFarDate(tokens)
                            && tokens.stream().filter(Tokens::isNumber).noneMatch(urlTokens::contains));
        }

        private boolean addNumbers(String place, List<String> tokens) {
            int hash = place.hashCode();
            boolean hasNumber = false;
            for (String token : tokens) {
                if (!suspicion.isEcho().test(token)) {
                    hash = (hash + token.hashCode()) * 0x9E3779B9;
                    hasNumber |= Tokens.isNumber(token);
                }
            }
            return hasNumber && numbers.add(hash);
        }
    }
}
