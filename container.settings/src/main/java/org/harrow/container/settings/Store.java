package org.harrow.container.settings;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.SettingsFormat;

/**
 * The values that the operator gave, in {@code .container/settings.yaml} of the jobs folder. A copy of the last sound
 * content stands in for a damaged file. Defaults would not do: they name another database, and prune what was to be kept.
 */
record Store(SettingsFormat format, Path jobsDirectory) {
    private static final String VERSION_KEY = "format";
    private static final String VERSION = "1";

    /**
     * What was read.
     *
     * @param values nothing if neither the file nor its copy can be read
     * @param damage what is wrong with the file, and what to do about it
     */
    record Content(Optional<Map<String, Object>> values, Optional<String> damage) {}

    /** Closes the folder to others before any service puts files of its own there. Returns what stood against that. */
    Optional<String> prepare() {
        try {
            makeFolder();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(folder() + " cannot be made a private folder: " + e);
        }
    }

    Content load() {
        Optional<Map<String, Object>> copied = readCopy();
        Map<String, Object> values;
        try {
            values = Files.notExists(file()) || Files.isRegularFile(folder()) ? Map.of() : read(file());
        } catch (RefusedException e) {
            String meanwhile = copied.isPresent()
                    ? "Until it is mended, the values of " + copy().getFileName() + " hold, and none can be changed."
                    : "Until it is mended or deleted, the services that have settings wait; crawls go on.";
            return new Content(copied, Optional.of(e.getMessage() + ". " + meanwhile));
        }
        if (!values.equals(copied.orElse(Map.of()))) {
            keepCopy(values);
        }
        return new Content(Optional.of(values), Optional.empty());
    }

    void save(Map<String, Object> values) {
        try {
            write(file(), "The container's settings, as 'config-set' and 'serve --set' stored them.", values);
        } catch (IOException e) {
            throw new RefusedException(file() + " cannot be written: " + e, e);
        }
        keepCopy(values);
    }

    private Optional<Map<String, Object>> readCopy() {
        try {
            return Files.exists(copy()) ? Optional.of(read(copy())) : Optional.empty();
        } catch (RefusedException _) {
            return Optional.empty();
        }
    }

    private void keepCopy(Map<String, Object> values) {
        try {
            write(copy(), "The last sound content of settings.yaml.", values);
        } catch (IOException _) {
            // The values themselves are safe, and the next load tries again.
        }
    }

    private Map<String, Object> read(Path file) {
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            Map<String, Object> values = new TreeMap<>(format.read(file.toString(), bytes));
            Object version = values.remove(VERSION_KEY);
            if (version == null) {
                throw new RefusedException(file + ": the line '" + VERSION_KEY + ": " + VERSION + "' is missing");
            } else if (!version.equals(VERSION)) {
                throw new RefusedException(
                        file + ": it is in format " + version + ", and this Harrow reads format " + VERSION);
            }
            return values;
        } catch (IOException e) {
            throw new RefusedException("cannot read " + e.getMessage(), e);
        }
    }

    private void write(Path file, String comment, Map<String, Object> values) throws IOException {
        makeFolder();
        Map<String, Object> document = new LinkedHashMap<>(Map.of(VERSION_KEY, Integer.valueOf(VERSION)));
        document.putAll(new TreeMap<>(values));
        format.write(file, comment, document);
    }

    private void makeFolder() throws IOException {
        Files.setPosixFilePermissions(Files.createDirectories(folder()), PosixFilePermissions.fromString("rwx------"));
    }

    private Path folder() {
        return jobsDirectory.resolve(".container");
    }

    private Path file() {
        return folder().resolve("settings.yaml");
    }

    private Path copy() {
        return folder().resolve("settings.last-good.yaml");
    }
}
