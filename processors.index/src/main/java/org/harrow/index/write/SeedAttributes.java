package org.harrow.index.write;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.index.store.Fields;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one launch's seeds, which its WARCs have only if the operator wished it. A launch that crawls is asked,
 * and one that has ended left them in its quality review. Any thread may call it.
 */
final class SeedAttributes implements Closeable {
    private static final String LAST_FIXED_COLUMN = "source";
    private static final String KEY = "";
    private static final int CACHED = 10_000;

    private final Optional<JobContext> crawl;
    private final Map<WebUrl, Map<String, String>> cache = new ConcurrentHashMap<>();

    /** The review's rows, on disk since they may be millions. */
    private @Nullable DirectoryReader review;

    SeedAttributes(Path launch, Optional<JobContext> running, Path scratch, Problems problems) throws IOException {
        crawl = running.filter(job -> job.launchDirectory().endsWith(launch.getFileName()));
        Path report = launch.resolve("reports/quality.csv");
        if (crawl.isEmpty() && Files.exists(report)) {
            try {
                review = load(report, Files.createTempDirectory(scratch, "seeds"));
            } catch (CsvParseException e) {
                problems.add(report + " gives no seed attributes: " + Problems.describe(e));
            }
        }
    }

    Map<String, String> of(Seed recorded) throws IOException {
        Map<String, String> listed = cache.get(recorded.url());
        if (listed == null) {
            listed = lookUp(recorded.url());
            if (cache.size() >= CACHED) {
                cache.clear();
            }
            cache.put(recorded.url(), listed);
        }
        Map<String, String> all = new HashMap<>(listed);
        all.putAll(recorded.attributes());
        return all;
    }

    @Override
    public void close() throws IOException {
        if (review != null) {
            IOUtils.close(review, review.directory());
        }
    }

    private Map<String, String> lookUp(WebUrl seed) throws IOException {
        if (review == null) {
            return crawl.flatMap(job -> job.seed(seed)).map(Seed::attributes).orElse(Map.of());
        }
        Map<String, String> attributes = new HashMap<>();
        for (ScoreDoc row : new IndexSearcher(review)
                .search(LongPoint.newExactQuery(KEY, Fields.key(seed.toString())), 1)
                .scoreDocs) {
            review.storedFields().document(row.doc).forEach(cell -> attributes.put(cell.name(), cell.stringValue()));
        }
        return attributes;
    }

    private static @Nullable DirectoryReader load(Path report, Path scratch) throws IOException {
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(report)) {
            Iterator<CsvRecord> rows = csv.iterator();
            List<String> names = rows.hasNext() ? rows.next().getFields() : List.of();
            int first = names.indexOf(LAST_FIXED_COLUMN) + 1;
            if (first == 0 || first == names.size()) {
                return null;
            }
            Directory directory = FSDirectory.open(scratch);
            try (IndexWriter table = new IndexWriter(directory, new IndexWriterConfig())) {
                while (rows.hasNext()) {
                    CsvRecord row = rows.next();
                    Document seed = new Document();
                    seed.add(new LongPoint(KEY, Fields.key(row.getField(0))));
                    for (int column = first; column < names.size(); column++) {
                        if (!row.getField(column).isEmpty()) {
                            seed.add(new StoredField(unguarded(names.get(column)), unguarded(row.getField(column))));
                        }
                    }
                    table.addDocument(seed);
                }
            }
            return DirectoryReader.open(directory);
        }
    }

    /** The review puts an apostrophe before what a spreadsheet would run as a formula. */
    private static String unguarded(String cell) {
        return cell.length() > 1 && cell.charAt(0) == '\'' && "=+-@".indexOf(cell.charAt(1)) >= 0
                ? cell.substring(1)
                : cell;
    }
}
