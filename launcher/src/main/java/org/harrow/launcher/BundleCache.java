package org.harrow.launcher;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * This process's private folder for Felix, so that processes never share state and the installation may be read-only.
 * The owner holds a lock in it, which the system releases when the owner dies: that is how orphans are recognized.
 */
final class BundleCache implements AutoCloseable {
    private static final String PREFIX = "harrow-cache-";
    private static final String LOCK = "lock";

    private final Path root;
    private final FileChannel lock;

    private BundleCache(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** Makes a cache under {@code parent}, and removes those that killed processes left there. */
    static BundleCache create(Path parent) throws IOException {
        Path root;
        try {
            root = Files.createTempDirectory(parent, PREFIX);
        } catch (IOException e) {
            throw new IOException("cannot write to " + parent + "; set TMPDIR to a writable folder", e);
        }
        // The file gets its name only once it is locked, so that no other process takes a new cache for an orphan.
        Path unnamed = root.resolve("new-" + LOCK);
        FileChannel lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
        lock.lock();
        Files.move(unnamed, root.resolve(LOCK));
        removeOrphansBeside(root);
        return new BundleCache(root, lock);
    }

    Path directory() {
        return root.resolve("felix");
    }

    @Override
    public void close() {
        try (lock) {
            delete(root);
        } catch (IOException | UncheckedIOException _) {
            // The next process removes what is left.
        }
    }

    private static void removeOrphansBeside(Path own) {
        try (DirectoryStream<Path> caches = Files.newDirectoryStream(own.resolveSibling("."), PREFIX + "*")) {
            for (Path cache : caches) {
                if (!cache.endsWith(own.getFileName())) {
                    removeIfOrphan(cache, own);
                }
            }
        } catch (IOException _) {
            // A folder that cannot be listed cannot be tidied.
        }
    }

    private static void removeIfOrphan(Path cache, Path own) {
        try {
            if (Files.isDirectory(cache, NOFOLLOW_LINKS)
                    && Files.getOwner(cache).equals(Files.getOwner(own))) {
                try (FileChannel lock = FileChannel.open(cache.resolve(LOCK), WRITE)) {
                    if (lock.tryLock() != null) {
                        delete(cache);
                    }
                }
            }
        } catch (IOException | UncheckedIOException _) {
            // Another process is making or removing it.
        }
    }

    static void delete(Path cache) throws IOException {
        try (Stream<Path> tree = Files.walk(cache)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
