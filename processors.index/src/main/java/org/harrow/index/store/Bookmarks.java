package org.harrow.index.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.spi.WarcScanner;

/**
 * How far each WARC has been indexed. They are committed with the documents, so after a crash the two agree. One thread
 * may use them.
 */
public final class Bookmarks {
    private static final String FORMAT_KEY = "format";
    private static final String FORMAT = "harrow-search 1";

    private final IndexFolder folder;
    private final Map<String, String> data;

    /** The bytes of a WARC that are committed and not yet indexed. */
    public record Stretch(WarcScanner.Warc warc, long from, long to) {}

    private Bookmarks(IndexFolder folder, Map<String, String> data) {
        this.folder = folder;
        this.data = new HashMap<>(data);
    }

    public static Bookmarks none(IndexFolder folder) {
        return new Bookmarks(folder, Map.of(FORMAT_KEY, FORMAT));
    }

    /** Those of a commit, which is refused if it has another format. */
    public static Bookmarks of(IndexFolder folder, SegmentInfos commit) {
        String format = commit.getUserData().getOrDefault(FORMAT_KEY, "none");
        if (!format.equals(FORMAT)) {
            throw folder.unusable("has the format '" + format + "', and this Harrow reads '" + FORMAT + "'");
        }
        return new Bookmarks(folder, commit.getUserData());
    }

    /** The last commit, if there has been one. */
    public static Optional<SegmentInfos> lastCommit(IndexFolder folder, Directory directory) throws IOException {
        try {
            return DirectoryReader.indexExists(directory)
                    ? Optional.of(SegmentInfos.readLatestCommit(directory))
                    : Optional.empty();
        } catch (CorruptIndexException
                | IndexFormatTooOldException
                | IndexFormatTooNewException
                | IllegalArgumentException e) {
            throw folder.unusable("cannot be read: " + e.getMessage());
        }
    }

    /** What is left to index. Of an open WARC, only as much counts as its crawl has committed. */
    public List<Stretch> backlog(List<WarcScanner.Warc> warcs, Optional<JobContext> crawl) {
        List<Stretch> backlog = new ArrayList<>();
        for (WarcScanner.Warc warc : warcs) {
            long from = Long.parseLong(data.getOrDefault(folder.nameOf(warc.file()), "0"));
            long to = warc.open()
                    ? crawl.map(job -> job.archive().committedLength(warc.file()))
                            .orElse(0L)
                    : warc.size();
            if (from < to) {
                backlog.add(new Stretch(warc, from, to));
            } else if (from > to && !warc.open()) {
                throw folder.unusable("has captures that were cut from " + warc.file() + " outside Harrow");
            }
        }
        return backlog;
    }

    public void move(WarcScanner.Warc warc, long offset) {
        data.put(folder.nameOf(warc.file()), Long.toString(offset));
    }

    public Set<Map.Entry<String, String>> asCommitData() {
        return Map.copyOf(data).entrySet();
    }
}
