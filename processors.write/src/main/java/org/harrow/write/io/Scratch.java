package org.harrow.write.io;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** A file on its way to a final name, or to none. Closing it deletes what is left of it. */
public record Scratch(Path file) implements Closeable {
    static final String SUFFIX = ".scratch";

    /** A name that is not in use in the folder. */
    public static Scratch in(Path directory) {
        return new Scratch(directory.resolve(UUID.randomUUID() + SUFFIX));
    }

    /** Replaces a file in one step, so that a crash leaves either the old one or the new one. */
    public static void replace(Path target, Sink<OutputStream> content) throws IOException {
        try (Scratch scratch = in(target.resolveSibling(""))) {
            scratch.write(content);
            Files.move(scratch.file, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Deletes what a crash left in the folder. */
    public static void sweep(Path directory) throws IOException {
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(directory, "*" + SUFFIX)) {
            for (Path leftover : leftovers) {
                Files.deleteIfExists(leftover);
            }
        }
    }

    /** Writes the file and syncs it. {@code content} must not close the stream. */
    public void write(Sink<OutputStream> content) throws IOException {
        try (FileOutputStream raw = new FileOutputStream(file.toFile())) {
            OutputStream out = new BufferedOutputStream(raw, 1 << 16);
            content.accept(out);
            out.flush();
            raw.getFD().sync();
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
