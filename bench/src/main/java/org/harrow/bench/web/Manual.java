package org.harrow.bench.web;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A real site: the HTML of one of Debian's documentation packages, with the path of its first page. */
public record Manual(String debianPackage, Path root, String start) {
    /** The sites that Harrow is profiled on. */
    public static final List<Manual> DOCS = List.of(
            of("postgresql-doc-15", "postgresql-doc-15/html", "/"),
            of("python3.11-doc", "python3.11/html", "/"),
            of("git-doc", "git-doc", "/"));

    /** Never profile or tune on these. */
    public static final List<Manual> HELD_OUT = List.of(
            of("sqlite3-doc", "sqlite3", "/"),
            of("python-django-doc", "python-django-doc/html", "/"),
            of("apache2-doc", "apache2-doc/manual", "/en/"));

    private static Manual of(String debianPackage, String folder, String start) {
        return new Manual(debianPackage, Path.of("/usr/share/doc", folder), start);
    }

    void requireInstalled() throws IOException {
        if (!Files.exists(root.resolve("." + start + "index.html"))) {
            throw new IOException(root + " is missing: apt install " + debianPackage);
        }
    }

    /** A copy with a gzipped twin beside each text file, so that the server spends no time on compressing. */
    Manual precompressedIn(Path folder) throws IOException {
        Path copy = folder.resolve(debianPackage);
        try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                Path target = copy.resolve(root.relativize(file));
                Files.createDirectories(target.getParent());
                Files.write(target, Files.readAllBytes(file));
                if (file.toString().matches(".*\\.(html|css|js|txt|svg|xml)")) {
                    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(target + ".gz")))) {
                        Files.copy(file, out);
                    }
                }
            }
        }
        return new Manual(debianPackage, copy, start);
    }
}
