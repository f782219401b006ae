package org.harrow.tasks.webhook;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.tasks.report.LastRun;
import tools.jackson.jr.ob.JSON;

/**
 * The messages that are still to be delivered, a file each, named by time. They are not in the tasks' database, so a job
 * that ends while that is down is reported all the same. Any thread may add; one reads and removes.
 */
final class Outbox {
    static final int CAPACITY = 10_000;

    private static final Pattern QUEUED = Pattern.compile("\\d{13}-[-0-9a-f]{36}\\.json");
    private static final String LAST = "last-attempt.json";

    private final Path folder;
    private long newest;

    Outbox(Path folder) {
        this.folder = folder;
    }

    synchronized void add(Message message, String container) throws IOException {
        if (waiting().size() >= CAPACITY) {
            throw new IOException(CAPACITY + " messages are waiting in " + folder);
        }
        newest = Math.max(newest + 1, System.currentTimeMillis());
        String id = UUID.randomUUID().toString();
        write(newest + "-" + id + ".json", message.json(id, Instant.ofEpochMilli(newest), container));
    }

    /** Oldest first. */
    List<Path> waiting() {
        return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(QUEUED.asMatchPredicate())
                .sorted()
                .map(folder::resolve)
                .toList();
    }

    static Duration ageOf(Path message) {
        long queued = Long.parseLong(String.valueOf(message.getFileName()).substring(0, 13));
        return Duration.ofMillis(System.currentTimeMillis() - queued);
    }

    void note(LastRun attempt) throws IOException {
        write(LAST, JSON.std.asBytes(attempt.stored()));
    }

    Optional<LastRun> lastAttempt() {
        try {
            return Optional.of(LastRun.from(JSON.std.mapFrom(Files.readAllBytes(folder.resolve(LAST)))));
        } catch (IOException | RuntimeException _) {
            return Optional.empty();
        }
    }

    private void write(String name, byte[] content) throws IOException {
        Path draft = Files.createDirectories(folder).resolve(name + ".new");
        Files.write(draft, content, CREATE, TRUNCATE_EXISTING, SYNC);
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        }
    }
}
