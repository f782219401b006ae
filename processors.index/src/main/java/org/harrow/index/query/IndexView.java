package org.harrow.index.query;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.document.LongField;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOFunction;
import org.harrow.api.control.RefusedException;
import org.harrow.index.store.Bookmarks;
import org.harrow.index.store.Fields;
import org.harrow.index.store.IndexFolder;
import org.harrow.index.store.Withdrawals;
import org.jspecify.annotations.Nullable;

/** A job's index as of its last commit, whichever process made that. It stays open between searches. Any thread may call it. */
public final class IndexView implements Closeable {
    private final IndexFolder folder;
    private @Nullable DirectoryReader reader;
    private byte[] commitId = {};
    private List<String> withdrawalsVersion = List.of();
    private Query withdrawn = LongField.newSetQuery(Fields.SEED_KEY);

    public IndexView(IndexFolder folder) {
        this.folder = folder;
    }

    /** Empty if nothing has been committed yet. */
    public Optional<Bookmarks> bookmarks() throws IOException {
        return lastCommit().map(commit -> Bookmarks.of(folder, commit));
    }

    public Search.Found search(Search search) throws IOException {
        return read(searcher -> search.run(searcher, withdrawn()));
    }

    /** Runs searches for the sake of loading and compiling their code. False if the index is empty. */
    public boolean rehearse() throws IOException {
        List<Search> searches = read(Rehearsal::of);
        for (Search search : searches) {
            var _ = search(search);
        }
        return !searches.isEmpty();
    }

    /** Moves on to the last commit, and so lets go of files that were merged away or deleted with their job. */
    public void refresh() throws IOException {
        acquire().decRef();
    }

    /** How many versions of pages the index has. */
    public int size() throws IOException {
        return read(searcher -> searcher.getIndexReader().numDocs());
    }

    /** Lets go of the files once the searches under way have ended. The next search opens them again. */
    @Override
    public synchronized void close() throws IOException {
        DirectoryReader open = reader;
        reader = null;
        commitId = new byte[0];
        if (open != null) {
            open.decRef();
        }
    }

    private <T> T read(IOFunction<IndexSearcher, T> task) throws IOException {
        try {
            IndexReader current = acquire();
            try {
                IndexSearcher searcher = new IndexSearcher(current);
                searcher.setQueryCache(null);
                return task.apply(searcher);
            } finally {
                current.decRef();
            }
        } catch (IndexSearcher.TooManyClauses e) {
            throw new RefusedException("the query has too many words or filters", e);
        } catch (CorruptIndexException | EOFException | NoSuchFileException | IndexOutOfBoundsException e) {
            throw folder.unusable("is damaged: " + e.getMessage());
        }
    }

    private Optional<SegmentInfos> lastCommit() throws IOException {
        if (!folder.exists()) {
            return Optional.empty();
        }
        try (Directory directory = FSDirectory.open(folder.path())) {
            return Bookmarks.lastCommit(folder, directory);
        }
    }

    /** A commit is told by its id, since a rebuilt index repeats the numbers of the old one. */
    private synchronized IndexReader acquire() throws IOException {
        SegmentInfos commit = lastCommit().orElse(null);
        if (commit == null) {
            close();
            return new MultiReader();
        }
        DirectoryReader current = reader;
        if (current == null || !Arrays.equals(commit.getId(), commitId)) {
            current = reopen(current);
            close();
            reader = current;
            commitId = commit.getId();
        }
        current.incRef();
        return current;
    }

    /** The directory holds nothing that must be closed. */
    private DirectoryReader reopen(@Nullable DirectoryReader old) throws IOException {
        try {
            DirectoryReader changed = old == null ? null : DirectoryReader.openIfChanged(old);
            if (changed != null) {
                return changed;
            }
        } catch (IllegalStateException _) {
            // It has been rebuilt, and shares no segment with the old one.
        }
        return DirectoryReader.open(FSDirectory.open(folder.path()));
    }

    private synchronized Query withdrawn() throws IOException {
        List<String> version = Withdrawals.version(folder.job());
        if (!version.equals(withdrawalsVersion)) {
            withdrawn = LongField.newSetQuery(
                    Fields.SEED_KEY,
                    Withdrawals.read(folder.job()).stream()
                            .mapToLong(key -> key)
                            .toArray());
            withdrawalsVersion = version;
        }
        return withdrawn;
    }
}
