package org.harrow.deploy;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells which jars of a folder have come to rest and which have gone. It polls, because change notifications do not
 * cross network file systems or follow links. One thread uses it.
 */
final class FolderScanner {
    /** How long an unfinished file may rest before it is taken for broken. */
    static final Duration PATIENCE = Duration.ofSeconds(2);
    /** How long a file must be absent to count as deleted, since some tools unlink a file before they write it. */
    static final Duration ABSENCE = Duration.ofMillis(400);

    /**
     * What one scan found.
     *
     * @param rested changed, and then the same at two scans in a row
     * @param abandoned {@link #expectMore unfinished}, and unchanged for too long
     */
    record Changes(List<Path> rested, List<Path> abandoned, List<Path> gone) {}

    private record Stamp(
            long size, FileTime modified, @Nullable Object fileKey) {}

    private enum Phase {
        CHANGED,
        UNFINISHED,
        HANDLED,
        ABSENT
    }

    private record Sighting(Stamp stamp, Phase phase, Duration since) {
        Sighting in(Phase next) {
            return new Sighting(stamp, next, since);
        }
    }

    private final Path directory;
    private final Map<Path, Sighting> sightings = new TreeMap<>();

    FolderScanner(Path directory) {
        this.directory = directory;
    }

    static boolean isJar(Path file) {
        String name = String.valueOf(file.getFileName());
        return !name.startsWith(".") && name.toLowerCase(Locale.ROOT).endsWith(".jar");
    }

    /** Looks at the folder; {@code now} is the time since any fixed moment. */
    Changes scan(Duration now) throws IOException {
        Map<Path, Stamp> present = stamps();
        Changes changes = new Changes(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Map.Entry<Path, Sighting> entry : sightings.entrySet()) {
            Path file = entry.getKey();
            Sighting last = entry.getValue();
            Stamp stamp = present.remove(file);
            if (stamp == null) {
                entry.setValue(last.phase() == Phase.ABSENT ? last : new Sighting(last.stamp(), Phase.ABSENT, now));
            } else if (!stamp.equals(last.stamp()) || last.phase() == Phase.ABSENT) {
                entry.setValue(new Sighting(stamp, Phase.CHANGED, now));
            } else if (last.phase() == Phase.CHANGED) {
                entry.setValue(last.in(Phase.HANDLED));
                changes.rested().add(file);
            } else if (last.phase() == Phase.UNFINISHED && hasLasted(last, PATIENCE, now)) {
                entry.setValue(last.in(Phase.HANDLED));
                changes.abandoned().add(file);
            }
        }
        present.forEach((file, stamp) -> sightings.put(file, new Sighting(stamp, Phase.CHANGED, now)));
        if (changes.rested().isEmpty()) {
            forgetAbsent(now, changes.gone());
        }
        return changes;
    }

    /** Marks a rested file as unfinished. */
    void expectMore(Path file) {
        sightings.computeIfPresent(file, (_, sighting) -> sighting.in(Phase.UNFINISHED));
    }

    /** A jar that is arriving may be a deleted one's successor under a new name, so deletions wait for it. */
    private void forgetAbsent(Duration now, List<Path> gone) {
        if (sightings.values().stream().anyMatch(s -> s.phase() == Phase.CHANGED || s.phase() == Phase.UNFINISHED)) {
            return;
        }
        sightings.forEach((file, sighting) -> {
            if (sighting.phase() == Phase.ABSENT && hasLasted(sighting, ABSENCE, now)) {
                gone.add(file);
            }
        });
        gone.forEach(sightings::remove);
    }

    private static boolean hasLasted(Sighting sighting, Duration time, Duration now) {
        return now.minus(sighting.since()).compareTo(time) >= 0;
    }

    private Map<Path, Stamp> stamps() throws IOException {
        Map<Path, Stamp> stamps = new HashMap<>();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory, FolderScanner::isJar)) {
            for (Path jar : jars) {
                try {
                    BasicFileAttributes file = Files.readAttributes(jar, BasicFileAttributes.class);
                    if (file.isRegularFile()) {
                        stamps.put(jar, new Stamp(file.size(), file.lastModifiedTime(), file.fileKey()));
                    }
                } catch (NoSuchFileException _) {
                    // Deleted just now, or a link to nothing.
                }
            }
        } catch (NoSuchFileException _) {
            // The operator may make the folder later.
        } catch (DirectoryIteratorException e) {
            throw new IOException(e);
        }
        return stamps;
    }
}
