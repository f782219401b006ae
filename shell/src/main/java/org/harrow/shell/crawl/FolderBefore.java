package org.harrow.shell.crawl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.spi.JobFormat;
import org.harrow.shell.attach.ShellServer;

/** A job's folder as it was before a call, so that a wrong call can leave it that way. */
final class FolderBefore {
    private final Path folder;
    private final List<Path> missing = new ArrayList<>();
    private final boolean empty;
    private final Optional<byte[]> configuration;

    FolderBefore(Path folder) throws IOException {
        this.folder = folder;
        for (Path path = folder;
                path != null && Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
                path = path.getParent()) {
            missing.add(path);
        }
        empty = !missing.isEmpty() || isEmptyFolder(folder);
        Path file = folder.resolve("job.yaml");
        configuration = Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    }

    static boolean hasJob(Path folder) {
        return Files.isRegularFile(folder.resolve("job.yaml"))
                || JobFormat.fileIn(folder).isPresent();
    }

    boolean hadJob() {
        return configuration.isPresent() || JobFormat.fileIn(folder).isPresent();
    }

    /** Only for the process that has claimed the folder. */
    void restore() throws IOException {
        Path file = folder.resolve("job.yaml");
        if (configuration.isPresent()) {
            if (!Arrays.equals(configuration.get(), Files.readAllBytes(file))) {
                Files.write(file, configuration.get());
            }
        } else if (empty) {
            deleteContent(folder);
            for (Path made : missing) {
                if (isEmptyFolder(made)) {
                    Files.delete(made);
                }
            }
        } else {
            Files.deleteIfExists(file);
            deleteContent(folder.resolve(ShellServer.FOLDER));
            Files.delete(folder.resolve(ShellServer.FOLDER));
        }
    }

    private static void deleteContent(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder.toRealPath())) {
            for (Path path : tree.skip(1).toList().reversed()) {
                Files.delete(path);
            }
        }
    }

    private static boolean isEmptyFolder(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.findAny().isEmpty();
        }
    }
}
