package org.harrow.index.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.util.Bits;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.index.store.Fields;

/**
 * Writes one document for each version of a URL, so that a page which a hundred launches found unchanged is indexed once.
 * Any thread may call it, but none during {@link #refresh}.
 */
final class Versions implements Closeable {
    private static final FieldType WORDS = new FieldType(TextField.TYPE_STORED);

    static {
        // With offsets, a snippet is found without analysing the text again.
        WORDS.setIndexOptions(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS_AND_OFFSETS);
        WORDS.freeze();
    }

    private final IndexWriter writer;
    private final SearcherManager earlier;

    /** A body's text, the record that holds it, and when this URL was seen with it before. */
    record Content(String title, String text, String warc, long offset, List<Long> times) {}

    Versions(IndexWriter writer) throws IOException {
        this.writer = writer;
        earlier = new SearcherManager(writer, null);
    }

    /** What the index had at the last refresh for this version or, for a revisit, for any URL with the same body. */
    Optional<Content> known(Visit visit, boolean revisit) throws IOException {
        Optional<Document> same = find(id(visit));
        if (same.isPresent()) {
            List<Long> times = Stream.of(same.get().getFields(Fields.TIME))
                    .map(time -> time.numericValue().longValue())
                    .toList();
            return Optional.of(content(same.get(), times));
        }
        return revisit
                ? find(new Term(Fields.DIGEST, digest(visit))).map(copy -> content(copy, List.of()))
                : Optional.empty();
    }

    void put(Visit visit, Content content, Map<String, String> attributes) throws IOException {
        String url = visit.url().toString();
        String seed = visit.candidate().seed().url().toString();
        Term id = id(visit);
        Document version = new Document();
        version.add(new StringField(Fields.ID, id.bytes(), Field.Store.NO));
        version.add(new StringField(Fields.DIGEST, digest(visit), Field.Store.NO));
        version.add(new StoredField(Fields.URL, url));
        version.add(new NumericDocValuesField(Fields.URL_KEY, Fields.key(url)));
        version.add(new StoredField(Fields.SEED, seed));
        version.add(new LongField(Fields.SEED_KEY, Fields.key(seed), Field.Store.NO));
        version.add(new StoredField(Fields.WARC, content.warc()));
        version.add(new StoredField(Fields.OFFSET, content.offset()));
        SortedSet<Long> times = new TreeSet<>(content.times());
        times.add(visit.capture().orElseThrow().wire().start().getEpochSecond());
        times.forEach(time -> version.add(new LongField(Fields.TIME, time, Field.Store.YES)));
        domains(visit.url()).forEach(domain -> version.add(new StringField(Fields.HOST, domain, Field.Store.NO)));
        attributes.forEach((name, value) ->
                version.add(new StringField(Fields.ATTRIBUTE, Fields.attribute(name, value), Field.Store.NO)));
        version.add(new Field(Fields.TITLE, content.title(), WORDS));
        version.add(new Field(Fields.TEXT, content.text(), WORDS));
        writer.updateDocument(id, version);
    }

    void refresh() throws IOException {
        earlier.maybeRefreshBlocking();
    }

    @Override
    public void close() throws IOException {
        earlier.close();
    }

    /** A name of DNS has at most 253 characters, but a URL's host may have more than a term can. */
    private static List<String> domains(WebUrl url) {
        String host = url.host().substring(Math.max(0, url.host().length() - 253));
        List<String> domains = new ArrayList<>(List.of(host));
        for (int dot = host.indexOf('.'); dot >= 0 && !url.hasIpHost(); dot = host.indexOf('.', dot + 1)) {
            domains.add(host.substring(dot + 1));
        }
        return domains;
    }

    private Optional<Document> find(Term term) throws IOException {
        IndexSearcher searcher = earlier.acquire();
        try {
            for (LeafReaderContext segment : searcher.getLeafContexts()) {
                PostingsEnum postings = segment.reader().postings(term, PostingsEnum.NONE);
                Bits live = segment.reader().getLiveDocs();
                while (postings != null && postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    if (live == null || live.get(postings.docID())) {
                        return Optional.of(segment.reader().storedFields().document(postings.docID()));
                    }
                }
            }
            return Optional.empty();
        } finally {
            earlier.release(searcher);
        }
    }

    private static Content content(Document stored, List<Long> times) {
        return new Content(
                stored.get(Fields.TITLE),
                stored.get(Fields.TEXT),
                stored.get(Fields.WARC),
                stored.getField(Fields.OFFSET).numericValue().longValue(),
                times);
    }

    private static Term id(Visit visit) {
        String version = visit.url() + " " + visit.candidate().seed().url() + " " + digest(visit);
        return new Term(
                Fields.ID, UUID.nameUUIDFromBytes(version.getBytes(UTF_8)).toString());
    }

    private static String digest(Visit visit) {
        return visit.capture().orElseThrow().payloadDigest();
    }
}
