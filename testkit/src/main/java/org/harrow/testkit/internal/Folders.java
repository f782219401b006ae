package org.harrow.testkit.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Whole folder trees. Symbolic links are not followed. */
public final class Folders {
    private Folders() {}

    /** The regular files below the folder, by name; none if it does not exist. */
    public static List<Path> files(Path folder) throws IOException {
        return tree(folder).stream().filter(Files::isRegularFile).toList().reversed();
    }

    public static long size(Path folder) throws IOException {
        return files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    }

    public static void delete(Path folder) throws IOException {
        for (Path path : tree(folder)) {
            Files.delete(path);
        }
    }

    private static List<Path> tree(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
