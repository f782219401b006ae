package org.harrow.engine.state;

import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** File operations that hold after a power cut. */
public final class DurableFiles {
    private DurableFiles() {}

    /** Leaves the file with either its old content or the new. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path draft = draftOf(file);
        try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
            out.write(content);
            out.getFD().sync();
        }
        rename(draft, file);
    }

    /** As {@link #replace}, for a file that its owner may have closed to others. */
    public static void replaceKeepingPermissions(Path file, byte[] content) throws IOException {
        Files.setPosixFilePermissions(Files.write(draftOf(file), new byte[0]), Files.getPosixFilePermissions(file));
        replace(file, content);
    }

    /** As {@link #replace}, for a file that only its owner may read. */
    public static void replacePrivately(Path file, byte[] content) throws IOException {
        Files.deleteIfExists(draftOf(file));
        Files.createFile(
                draftOf(file), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        replace(file, content);
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".new");
    }

    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncEntry(to);
    }

    /** Creates a folder and those above it. */
    public static void createDirectories(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createDirectories(parent(folder));
            Files.createDirectories(folder);
            syncEntry(folder);
        }
    }

    /** Makes a file's name durable, which syncing its content does not. */
    static void syncEntry(Path file) throws IOException {
        try (FileChannel folder = FileChannel.open(parent(file), StandardOpenOption.READ)) {
            folder.force(true);
        }
    }

    /** Deletes a folder, if it exists, without following links. */
    public static void deleteTree(Path folder) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    static Path parent(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
