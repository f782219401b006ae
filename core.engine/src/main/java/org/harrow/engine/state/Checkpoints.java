package org.harrow.engine.state;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;

/** A job's {@code checkpoints/} folder, in Heritrix's layout: {@code cp00001-<time>/}, offered once it has {@code valid}. */
public record Checkpoints(Path directory) {
    private static final Pattern NAME = Pattern.compile("cp\\d{5,9}-\\d{14}");

    /** Newest first. */
    public List<String> names() {
        return folders()
                .filter(name -> Files.exists(directory.resolve(name).resolve("valid")))
                .sorted(Comparator.comparingInt(Checkpoints::number).reversed())
                .toList();
    }

    /** One at a time. */
    public String save(CrawlState state, String timestamp) throws IOException {
        int number = names().isEmpty() ? 1 : number(names().getFirst()) + 1;
        String name = String.format(Locale.ROOT, "cp%05d-%s", number, timestamp);
        Path folder = directory.resolve(name);
        // What a crash left of an earlier try at this number would keep old log files on the disk for good.
        for (String unfinished :
                folders().filter(other -> number(other) == number).toList()) {
            DurableFiles.deleteTree(directory.resolve(unfinished));
        }
        DurableFiles.createDirectories(folder);
        state.saveTo(new StateFolder(folder));
        DurableFiles.replace(folder.resolve("valid"), Keys.of(name + "\n"));
        return name;
    }

    /** The checkpoint that a name, its number part or {@code latest} means. */
    public String find(String wanted) {
        List<String> names = names();
        return names.stream()
                .filter(name -> wanted.equals("latest") || name.equals(wanted) || name.startsWith(wanted + "-"))
                .findFirst()
                .orElseThrow(() -> new RefusedException("there is no checkpoint " + wanted
                        + (names.isEmpty() ? "; the job has none" : "; the job has " + String.join(", ", names))));
    }

    /** Deletes a checkpoint, unless Heritrix made it. It is no longer offered before any of its state goes. */
    public boolean delete(String name) throws IOException {
        Path folder = directory.resolve(find(name));
        if (!Files.exists(folder.resolve("format"))) {
            return false;
        }
        Files.delete(folder.resolve("valid"));
        DurableFiles.deleteTree(folder);
        return true;
    }

    /** Fills a new state folder from a checkpoint, which stays as it is. */
    public void restore(String name, StateFolder target) throws IOException {
        StateFolder saved = new StateFolder(directory.resolve(name));
        saved.prepare();
        target.writeFormat();
        List<Path> files = saved.logFiles();
        for (Path file : files) {
            Path copy = target.path().resolve(file.getFileName());
            if (file.equals(files.getLast())) {
                // JE goes on writing to its last file.
                copy(file, copy);
            } else {
                linkOrCopy(file, copy);
            }
        }
    }

    static void linkOrCopy(Path file, Path copy) throws IOException {
        try {
            Files.createLink(copy, file);
        } catch (IOException | UnsupportedOperationException _) {
            copy(file, copy);
        }
    }

    private static void copy(Path file, Path copy) throws IOException {
        try (FileOutputStream out = new FileOutputStream(copy.toFile())) {
            Files.copy(file, out);
            out.getFD().sync();
        }
    }

    private Stream<String> folders() {
        return Arrays.stream(Objects.requireNonNullElse(directory.toFile().list(), new String[0]))
                .filter(name -> NAME.matcher(name).matches());
    }

    private static int number(String name) {
        return Integer.parseInt(name.substring(2, name.indexOf('-')));
    }
}
