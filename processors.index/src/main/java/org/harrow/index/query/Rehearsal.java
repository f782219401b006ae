package org.harrow.index.query;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.Document;
import org.apache.lucene.search.IndexSearcher;
import org.harrow.api.url.WebUrl;
import org.harrow.index.store.Fields;
import org.harrow.index.text.WordAnalyzer;

/** Searches of each kind, made of an index's own words so that they have hits to rank and to cut snippets from. */
final class Rehearsal {
    private static final int PAGES = 5;
    private static final int SAMPLE_LENGTH = 200;
    private static final Filters NONE = new Filters(List.of(), List.of(), Map.of(), Long.MIN_VALUE, Long.MAX_VALUE);

    private Rehearsal() {}

    /** The searches for a few pages spread over the index; none if it is empty. */
    static List<Search> of(IndexSearcher searcher) throws IOException {
        List<Search> searches = new ArrayList<>();
        int size = searcher.getIndexReader().maxDoc();
        for (int doc = 0; doc < size; doc += Math.ceilDiv(size, PAGES)) {
            searches.addAll(findingPage(searcher.storedFields().document(doc)));
        }
        return searches;
    }

    private static List<Search> findingPage(Document page) throws IOException {
        String text = page.get(Fields.TEXT);
        List<String> words = WordAnalyzer.LITERAL.terms(text.substring(0, Math.min(text.length(), SAMPLE_LENGTH)));
        if (words.size() < 2) {
            return List.of(search("page", NONE));
        }
        String two = words.get(0) + " " + words.get(1);
        Filters place = new Filters(
                List.of(WebUrl.parse(page.get(Fields.URL)).host()),
                List.of(page.get(Fields.SEED)),
                Map.of(),
                0,
                Long.MAX_VALUE);
        return List.of(
                search(words.getFirst(), NONE),
                search(two, NONE),
                search('"' + two + '"', NONE),
                search(words.getLast() + "*", NONE),
                search(two, place));
    }

    private static Search search(String query, Filters filters) {
        return new Search(query, filters, 0, 10, false);
    }
}
