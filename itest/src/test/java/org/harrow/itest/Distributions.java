package org.harrow.itest;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files of the distribution under test. */
final class Distributions {
    private Distributions() {}

    static List<Path> bundles() throws IOException {
        try (Stream<Path> jars = Files.list(HarrowProcess.distribution().resolve("bundles"));
                Stream<Path> web = Files.list(HarrowProcess.distribution().resolve("web"))) {
            return Stream.concat(jars, web).sorted().toList();
        }
    }

    static Path bundle(String artifact) throws IOException {
        return bundles().stream()
                .filter(jar -> jar.getFileName().toString().startsWith(artifact + "-"))
                .findFirst()
                .orElseThrow();
    }

    static void copy(Path tree, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(tree)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(tree.relativize(file)), COPY_ATTRIBUTES);
            }
        }
    }
}
