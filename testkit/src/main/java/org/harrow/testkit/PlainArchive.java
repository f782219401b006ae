package org.harrow.testkit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Identity;
import org.harrow.api.spi.CommittedFile;
import org.harrow.api.spi.JobArchive;

/** A writer's files without a commit: bytes land at once, and sealing renames at once. */
public final class PlainArchive implements JobArchive {
    private final Map<Path, PlainFile> files = new ConcurrentHashMap<>();

    @Override
    public CommittedFile append(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return files.computeIfAbsent(file, _ -> new PlainFile(file, file));
    }

    @Override
    public CommittedFile create(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return files.computeIfAbsent(file, _ -> new PlainFile(Path.of(file + ".open"), file));
    }

    @Override
    public SortedMap<String, String> bundles() {
        return new TreeMap<>(Map.of("org.harrow.testkit", Identity.VERSION));
    }

    @Override
    public void adopt(Path whole, Path file) throws IOException {
        Files.move(whole, file);
    }

    @Override
    public long committedLength(Path file) {
        return 0;
    }

    @Override
    public Optional<String> worker() {
        return Optional.empty();
    }

    /** Seals every file, as the end of a crawl does. */
    public void sealAll() {
        files.values().forEach(PlainFile::seal);
    }

    private static final class PlainFile implements CommittedFile {
        private final Path sealed;
        private Path current;

        PlainFile(Path current, Path sealed) {
            this.current = current;
            this.sealed = sealed;
        }

        @Override
        public long append(ByteBuffer bytes) throws IOException {
            return append(Body.of(bytes));
        }

        @Override
        public synchronized long append(Body body) throws IOException {
            long offset = length();
            try (InputStream in = body.open();
                    OutputStream out = new FileOutputStream(current.toFile(), true)) {
                in.transferTo(out);
            }
            return offset;
        }

        @Override
        public synchronized long length() {
            return current.toFile().length();
        }

        @Override
        public void flush() {}

        @Override
        public synchronized void seal() {
            try {
                current = Files.exists(current) ? Files.move(current, sealed) : current;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
