package org.harrow.index.write;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOUtils;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.WarcScanner;
import org.harrow.api.url.WebUrl;
import org.harrow.index.store.Bookmarks;
import org.harrow.index.store.IndexFolder;
import org.harrow.index.text.TextReader;
import org.harrow.index.text.WordAnalyzer;

/**
 * Indexes what the WARCs have committed since the index's last commit. Following a crawl, catching up after a crash and
 * rebuilding are all made of such passes. Lucene's lock keeps those of other processes out.
 */
public final class IndexPass {
    private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(10);
    private static final double BUFFER_MEGABYTES =
            Math.min(48, Runtime.getRuntime().maxMemory() / 16e6);

    private final IndexFolder folder;
    private final Source source;
    private final Bookmarks bookmarks;
    private final IndexWriter writer;
    private final Versions versions;
    private final Workers workers;
    private final Problems problems;
    private final TextReader texts;
    private final CaptureIndexer captures;
    private final List<String> damage = new ArrayList<>();
    private long lastCommit = System.nanoTime();

    /**
     * What a pass did.
     *
     * @param problems how many captures were indexed in part or not at all
     * @param damage for each WARC that could not be read to its end, why. The next pass tries again.
     */
    public record Outcome(long captures, long problems, List<String> damage) {
        static final Outcome NOTHING = new Outcome(0, 0, List.of());
    }

    private IndexPass(
            IndexFolder folder,
            Source source,
            Bookmarks bookmarks,
            IndexWriter writer,
            Versions versions,
            Workers workers) {
        this.folder = folder;
        this.source = source;
        this.bookmarks = bookmarks;
        this.writer = writer;
        this.versions = versions;
        this.workers = workers;
        problems = new Problems(folder.problems());
        texts = new TextReader(source.settings(), source.pdfs());
        captures = new CaptureIndexer(texts, versions, problems);
    }

    /** Call it on a thread that nobody interrupts. */
    public static Outcome run(IndexFolder folder, Source source, boolean rebuild) throws IOException {
        try (Directory directory = FSDirectory.open(folder.path())) {
            if (rebuild) {
                clear(directory, folder);
            }
            if (Bookmarks.lastCommit(folder, directory).isPresent()
                    && backlog(folder, source, bookmarks(folder, directory)).isEmpty()) {
                return Outcome.NOTHING;
            }
            IndexWriterConfig config = new IndexWriterConfig(WordAnalyzer.STEMMING)
                    .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                    .setMergeScheduler(new SerialMergeScheduler())
                    .setMaxFullFlushMergeWaitMillis(0)
                    .setCommitOnClose(false);
            try (IndexWriter writer = new IndexWriter(directory, config);
                    Versions versions = new Versions(writer);
                    Workers workers = new Workers(source.hurried())) {
                return new IndexPass(folder, source, bookmarks(folder, directory), writer, versions, workers)
                        .indexAll();
            }
        } catch (LockObtainFailedException e) {
            throw new RefusedException("another process is writing the search index in " + folder.path(), e);
        } catch (CorruptIndexException e) {
            throw folder.unusable("is damaged: " + e.getMessage());
        }
    }

    private static Bookmarks bookmarks(IndexFolder folder, Directory directory) throws IOException {
        return Bookmarks.lastCommit(folder, directory)
                .map(commit -> Bookmarks.of(folder, commit))
                .orElseGet(() -> Bookmarks.none(folder));
    }

    private static List<Bookmarks.Stretch> backlog(IndexFolder folder, Source source, Bookmarks bookmarks)
            throws IOException {
        return bookmarks.backlog(source.warcs().list(folder.job()), source.crawl());
    }

    /** Lucene cannot replace an index that it cannot read. The commits go first, so that a crash leaves no index. */
    private static void clear(Directory directory, IndexFolder folder) throws IOException {
        try (Lock _ = directory.obtainLock(IndexWriter.WRITE_LOCK_NAME)) {
            for (String name : List.of(directory.listAll()).reversed()) {
                if (name.startsWith(IndexFileNames.SEGMENTS) || name.startsWith("_")) {
                    directory.deleteFile(name);
                }
            }
            Files.deleteIfExists(folder.problems());
        }
    }

    private Outcome indexAll() throws IOException {
        IOUtils.rm(folder.scratch());
        Files.createDirectories(folder.scratch());
        Map<Path, List<Bookmarks.Stretch>> byLaunch = backlog(folder, source, bookmarks).stream()
                .collect(Collectors.groupingBy(
                        stretch -> stretch.warc().launchDirectory(), TreeMap::new, Collectors.toList()));
        for (Map.Entry<Path, List<Bookmarks.Stretch>> launch : byLaunch.entrySet()) {
            try (SeedAttributes seeds =
                    new SeedAttributes(launch.getKey(), source.crawl(), folder.scratch(), problems)) {
                for (Bookmarks.Stretch stretch : launch.getValue()) {
                    if (!source.stopped().getAsBoolean()) {
                        index(stretch, seeds);
                    }
                }
                // The next launch's revisits must find this one's text.
                commit();
            }
        }
        if (byLaunch.isEmpty()) {
            commit();
        }
        // Lucene merges after a commit. Closing would undo that, and a slow crawl would leave a segment for each pass.
        writer.commit();
        IOUtils.rm(folder.scratch());
        return new Outcome(captures.count(), problems.count(), List.copyOf(damage));
    }

    private void index(Bookmarks.Stretch stretch, SeedAttributes seeds) {
        Intake intake = new Intake(stretch.warc(), seeds, stretch.from());
        try {
            source.warcs().scan(stretch.warc(), stretch.from(), stretch.to(), folder.scratch(), intake);
        } catch (IOException e) {
            damage.add(stretch.warc().file() + " cannot be read past offset " + intake.reached + ": "
                    + Problems.describe(e));
        }
    }

    /** A failure of the index itself is unchecked, so that it is not taken for one of the WARC. */
    private void commit() {
        try {
            workers.awaitAll();
            writer.setLiveCommitData(bookmarks.asCommitData());
            writer.commit();
            versions.refresh();
            lastCommit = System.nanoTime();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the captures of one WARC. */
    private final class Intake implements WarcScanner.Receiver {
        private final WarcScanner.Warc warc;
        private final String name;
        private final SeedAttributes seeds;
        private long reached;

        Intake(WarcScanner.Warc warc, SeedAttributes seeds, long from) {
            this.warc = warc;
            this.name = folder.nameOf(warc.file());
            this.seeds = seeds;
            this.reached = from;
        }

        @Override
        public long bytesWanted(WebUrl url, String mediaType) {
            return texts.bytesWanted(url, mediaType);
        }

        @Override
        public void accept(WarcScanner.Stored stored) {
            workers.run(() -> {
                try (Visit visit = stored.visit()) {
                    if (visit.candidate().role() != Role.PREREQUISITE) {
                        captures.add(stored, name, seeds);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }

        @Override
        public void unreadable(long offset, String problem) {
            problems.add(name, offset, problem);
        }

        @Override
        public boolean reached(long offset) {
            reached = offset;
            bookmarks.move(warc, offset);
            if (System.nanoTime() - lastCommit > COMMIT_INTERVAL.toNanos()) {
                commit();
            }
            return !source.stopped().getAsBoolean();
        }
    }
}
