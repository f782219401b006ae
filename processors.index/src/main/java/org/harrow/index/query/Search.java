package org.harrow.index.query;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.LongField;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.harrow.index.store.Fields;

/**
 * One question to an index.
 *
 * @param allVersions whether a URL may be listed more than once
 */
public record Search(String query, Filters filters, int skip, int limit, boolean allVersions) {
    /** Counting every match of a common word would cost more than ranking them. */
    public static final int COUNTED = 1000;

    private static final int MAX_EXAMINED = 100_000;
    private static final Sort BEST_THEN_NEWEST =
            new Sort(SortField.FIELD_SCORE, LongField.newSortField(Fields.TIME, true, SortedNumericSelector.Type.MAX));

    /**
     * A version of a page.
     *
     * @param times of its captures that pass the filters, oldest first
     */
    public record Hit(
            String url,
            String title,
            String snippet,
            List<Instant> times,
            float score,
            String seed,
            String warc,
            long offset) {}

    /**
     * What was found.
     *
     * @param matches how many versions match, up to {@link #COUNTED}; any higher number only means more than that
     * @param more whether further hits follow these
     */
    public record Found(List<Hit> hits, long matches, boolean more) {}

    Found run(IndexSearcher searcher, Query withdrawn) throws IOException {
        QueryText text = QueryText.parse(query);
        BooleanQuery.Builder whole = new BooleanQuery.Builder()
                .add(text.ranked(), BooleanClause.Occur.MUST)
                .add(withdrawn, BooleanClause.Occur.MUST_NOT);
        filters.addTo(whole);
        Query asked = whole.build();
        int needed = skip + limit + 1;
        TopDocs top;
        List<FieldDoc> ranked;
        // The versions of a page that changes daily may fill any first look.
        int examined = needed;
        do {
            examined = Math.min(4 * examined, MAX_EXAMINED);
            top = searcher.search(asked, new TopFieldCollectorManager(BEST_THEN_NEWEST, examined, COUNTED));
            ranked = distinct(searcher, top.scoreDocs, needed);
        } while (ranked.size() < needed && top.scoreDocs.length == examined && examined < MAX_EXAMINED);

        Snippets snippets = new Snippets(searcher, text.wanted());
        StoredFields stored = searcher.storedFields();
        List<Hit> hits = new ArrayList<>();
        for (FieldDoc doc : ranked.stream().skip(skip).limit(limit).toList()) {
            hits.add(hit(doc, stored.document(doc.doc), snippets));
        }
        return new Found(hits, top.totalHits.value(), ranked.size() == needed);
    }

    private List<FieldDoc> distinct(IndexSearcher searcher, ScoreDoc[] docs, int needed) throws IOException {
        Set<Long> urls = new HashSet<>();
        List<FieldDoc> kept = new ArrayList<>();
        for (int i = 0; i < docs.length && kept.size() < needed; i++) {
            NumericDocValues keys = MultiDocValues.getNumericValues(searcher.getIndexReader(), Fields.URL_KEY);
            if (allVersions || !keys.advanceExact(docs[i].doc) || urls.add(keys.longValue())) {
                kept.add((FieldDoc) docs[i]);
            }
        }
        return kept;
    }

    private Hit hit(FieldDoc doc, Document version, Snippets snippets) throws IOException {
        return new Hit(
                version.get(Fields.URL),
                version.get(Fields.TITLE),
                snippets.of(doc.doc, version.get(Fields.TEXT)),
                Stream.of(version.getFields(Fields.TIME))
                        .map(time -> time.numericValue().longValue())
                        .filter(filters::admits)
                        .map(Instant::ofEpochSecond)
                        .toList(),
                (Float) doc.fields[0],
                version.get(Fields.SEED),
                version.get(Fields.WARC),
                version.getField(Fields.OFFSET).numericValue().longValue());
    }
}
