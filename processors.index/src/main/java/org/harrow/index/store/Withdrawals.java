package org.harrow.index.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Seed;

/**
 * The seeds that were withdrawn and not added again, whose pages no search finds. Each launch logs its changes, also
 * while the index is off, and queries apply them: so they hold at once, and after a rebuild.
 */
public final class Withdrawals {
    private static final String LOG = "logs/withdrawn-seeds.log";
    private static final String WITHDRAWN = "withdrawn ";
    private static final String RESTORED = "restored ";

    private final JobContext job;
    private final Set<Long> seeds = ConcurrentHashMap.newKeySet();

    /** For a job that crawls. Any thread may call it, inside the engine's atomic section. */
    public Withdrawals(JobContext job) {
        this.job = job;
        try {
            seeds.addAll(read(job.jobDirectory()));
        } catch (IOException | UncheckedIOException e) {
            job.alert("search may go on hiding withdrawn seeds that are added again, since a launch's " + LOG
                    + " cannot be read: " + e.getMessage());
        }
    }

    public void withdraw(Seed seed) {
        if (seeds.add(key(seed))) {
            log(WITHDRAWN, seed);
        }
    }

    public void added(Seed seed) {
        if (!seeds.isEmpty() && seeds.remove(key(seed))) {
            log(RESTORED, seed);
        }
    }

    /** The {@link Fields#key keys} of a job's withdrawn seeds. */
    public static Set<Long> read(Path jobDirectory) throws IOException {
        Set<Long> seeds = new HashSet<>();
        for (Path log : logs(jobDirectory)) {
            try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
                lines.forEach(line -> {
                    if (line.startsWith(WITHDRAWN)) {
                        seeds.add(Fields.key(line.substring(WITHDRAWN.length())));
                    } else if (line.startsWith(RESTORED)) {
                        seeds.remove(Fields.key(line.substring(RESTORED.length())));
                    }
                });
            }
        }
        return seeds;
    }

    /** Differs whenever what {@link #read} gives may. */
    public static List<String> version(Path jobDirectory) throws IOException {
        return logs(jobDirectory).stream()
                .map(log ->
                        log + " " + log.toFile().length() + " " + log.toFile().lastModified())
                .toList();
    }

    private static List<Path> logs(Path jobDirectory) throws IOException {
        try (Stream<Path> entries = Files.list(jobDirectory)) {
            return entries.filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .map(launch -> launch.resolve(LOG))
                    .filter(Files::exists)
                    .sorted()
                    .toList();
        }
    }

    private static long key(Seed seed) {
        return Fields.key(seed.url().toString());
    }

    private void log(String what, Seed seed) {
        try {
            job.archive()
                    .append(job.launchDirectory().resolve(LOG))
                    .append(ByteBuffer.wrap((what + seed.url() + "\n").getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
