package org.harrow.engine.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.CommittedFile;
import org.harrow.api.spi.JobArchive;

/** The files whose lengths are committed with the state: WARCs, the index and the crawl logs. Any thread may call it. */
public final class Journal {
    static final String OPEN_SUFFIX = ".open";

    private final Table extents;
    private final Path jobDirectory;
    private final Consumer<Path> sealedListener;
    private final Map<Path, JournaledFile> files = new ConcurrentHashMap<>();
    /** Both are for the committing thread: files sealed in the commit under way, and those renamed after the last. */
    private final List<JournaledFile> toRename = new ArrayList<>();

    private final List<JournaledFile> toForget = new ArrayList<>();

    Journal(Table extents, Path jobDirectory, Consumer<Path> sealedListener) {
        this.extents = extents;
        this.jobDirectory = jobDirectory;
        this.sealedListener = sealedListener;
    }

    /** See {@link JobArchive#append}. */
    public synchronized CommittedFile append(Path file) throws IOException {
        JournaledFile known = files.get(file);
        if (known != null) {
            return known;
        }
        // What a file holds that no commit has recorded is left from a crash.
        boolean recorded = EngineThreads.call(() -> extents.get(key(file)) != null);
        return track(new JournaledFile(file, file, recorded));
    }

    /** See {@link JobArchive#create}. */
    public synchronized CommittedFile create(Path file) throws IOException {
        requireAbsent(file);
        return track(new JournaledFile(file, opened(file), false));
    }

    /** See {@link JobArchive#adopt}. Until the next commit the file is an open one, which recovery deletes. */
    public synchronized void adopt(Path whole, Path file) throws IOException {
        requireAbsent(file);
        Files.move(whole, opened(file));
        track(new JournaledFile(file, opened(file), true)).seal();
    }

    /** Restores the launch's files to the last commit and seals those that were open. Call it in an atomic section. */
    public void recover(Path launchDirectory) throws IOException {
        for (Table.Row row : extents.scan(Keys.FIRST).toList()) {
            Path file = jobDirectory.resolve(Keys.text(row.key()));
            Extent extent = Extent.of(row.value());
            if (extent.created()) {
                finish(file, extent);
                extents.remove(row.key());
            } else if (extent.mayDifferFrom(file)) {
                extent.restore(file);
            }
        }
        try (Stream<Path> all = Files.walk(launchDirectory)) {
            for (Path uncommitted :
                    all.filter(file -> file.toString().endsWith(OPEN_SUFFIX)).toList()) {
                Files.delete(uncommitted);
            }
        }
    }

    /** For state that starts a new launch: the files of its old one are not to be touched again. */
    public void forgetAll() {
        extents.scan(Keys.FIRST).forEach(row -> extents.remove(row.key()));
    }

    /** See {@link JobArchive#committedLength}. */
    public long committedLength(Path file) {
        JournaledFile known = files.get(file);
        return known == null ? 0 : known.committedLength();
    }

    public void sealAll() {
        files.values().forEach(JournaledFile::seal);
    }

    /** Syncs while the crawl goes on. On a busy disk that takes seconds, for which no host should wait. */
    void syncAhead() {
        try {
            for (JournaledFile file : files.values()) {
                file.sync();
            }
            // One that was begun meanwhile would else get its first sync while all hosts wait.
            for (JournaledFile file : files.values()) {
                file.syncIfNew();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** While no thread is in an atomic section. */
    void record() throws IOException {
        toForget.forEach(file -> extents.remove(key(file.name())));
        toForget.clear();
        for (JournaledFile file : files.values()) {
            if (file.isSealed()) {
                toRename.add(file);
            }
            file.newExtent().ifPresent(extent -> extents.put(key(file.name()), extent.toBytes()));
        }
    }

    /** After a commit has become durable. */
    void renameSealed() throws IOException {
        files.values().forEach(JournaledFile::committed);
        for (JournaledFile file : toRename) {
            file.close();
            finish(file.name(), new Extent(file.length(), true, new byte[0]));
            files.remove(file.name());
            toForget.add(file);
        }
        toRename.clear();
    }

    void close() {
        files.values().forEach(JournaledFile::close);
    }

    /** Gives a created file its name. */
    private void finish(Path file, Extent extent) throws IOException {
        Path open = opened(file);
        if (!Files.exists(open)) {
            return;
        }
        if (extent.length() == 0) {
            Files.delete(open);
        } else if (Files.size(open) < extent.syncedLength()) {
            throw new RefusedException(
                    open + " has " + Files.size(open) + " bytes, but " + extent.length()
                            + " were committed: it was cut short outside Harrow. Restore it, or move it away to go on without it");
        } else {
            extent.restore(open);
            DurableFiles.rename(open, file);
            sealedListener.accept(file);
        }
    }

    private JournaledFile track(JournaledFile file) {
        files.put(file.name(), file);
        return file;
    }

    private byte[] key(Path file) {
        return Keys.of(jobDirectory.relativize(file).toString());
    }

    private static void requireAbsent(Path file) throws IOException {
        if (Files.exists(file) || Files.exists(opened(file))) {
            throw new IOException(file + " exists already");
        }
    }

    private static Path opened(Path file) {
        return Path.of(file + OPEN_SUFFIX);
    }
}
