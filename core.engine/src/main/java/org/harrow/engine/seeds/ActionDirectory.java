package org.harrow.engine.seeds;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.chain.RunningService;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.report.Timestamps;
import org.harrow.engine.state.DurableFiles;

/** Offers the files that arrive in a job's {@code action/} folder to its seed modules. For one engine thread. */
public final class ActionDirectory {
    public static final Setting<Path> DIRECTORY = Setting.of(
                    "action.directory",
                    SettingType.PATH,
                    "action",
                    "The folder that is watched for seed and URL lists.")
            .privileged();
    public static final Setting<Duration> INITIAL_DELAY = Setting.of(
            "action.initial-delay",
            SettingType.DURATION,
            "0s",
            "How long after the launch the folder is first looked at.");
    public static final Setting<Duration> INTERVAL =
            Setting.of("action.interval", SettingType.DURATION, "250ms", "How often the folder is looked at.");
    public static final List<Setting<?>> SETTINGS = List.of(DIRECTORY, INITIAL_DELAY, INTERVAL);

    private static final Duration STILLNESS = Duration.ofSeconds(1);
    /** The names under which programs write a file before they rename it. */
    private static final Pattern UNFINISHED = Pattern.compile("\\..*|.*(\\.tmp|\\.part|\\.filepart|\\.crdownload|~)");

    private record Version(long size, long modified) {}

    private record Sighting(Version version, long sinceNanos) {}

    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final SeedIntake intake;
    private final Path jobDirectory;
    private final Map<Path, Sighting> sightings = new HashMap<>();
    /** Files that could not be moved away. */
    private final Map<Path, Version> stuck = new ConcurrentHashMap<>();

    public ActionDirectory(CrawlParts parts, ChainKeeper keeper, SeedIntake intake, Path jobDirectory) {
        this.parts = parts;
        this.keeper = keeper;
        this.intake = intake;
        this.jobDirectory = jobDirectory;
    }

    /** The files that wait in a job's folder, in name order. Any thread may ask. */
    public static List<Path> waitingFiles(Path jobDirectory, Settings settings) {
        File[] files = jobDirectory.resolve(settings.get(DIRECTORY)).toFile().listFiles();
        return Arrays.stream(files == null ? new File[0] : files)
                .filter(file ->
                        file.isFile() && !UNFINISHED.matcher(file.getName()).matches())
                .map(File::toPath)
                .sorted()
                .toList();
    }

    /** Whether a file waits or is being read. Any thread may ask. */
    public boolean hasWork() {
        return !stuck.keySet().containsAll(waitingFiles(jobDirectory, keeper.settings()));
    }

    public void look() {
        List<Path> files = waitingFiles(jobDirectory, keeper.settings());
        sightings.keySet().retainAll(files);
        stuck.keySet().retainAll(files);
        for (Path file : files) {
            Version version = version(file);
            Sighting earlier = sightings.get(file);
            if (earlier == null || !earlier.version.equals(version)) {
                sightings.put(file, new Sighting(version, System.nanoTime()));
                stuck.remove(file);
            } else if (System.nanoTime() - earlier.sinceNanos >= STILLNESS.toNanos()
                    && !stuck.containsKey(file)
                    && !OpenFiles.isBeingWritten(file)) {
                take(file, version);
            }
        }
    }

    private void take(Path file, Version version) {
        String name = "action/" + file.getFileName();
        parts.router().beginLoading();
        try {
            if (!offer(file)) {
                parts.alerts()
                        .raise(name + " was not used: no seed module takes such a file. Name it .seeds, .schedule,"
                                + " .force, .include or .recover, with .gz if it is compressed");
            }
            intake.commit();
        } catch (CancellationException | StragglerException _) {
            // The file stays, and is read again.
            return;
        } catch (IOException | IllegalArgumentException | LinkageError e) {
            parts.alerts()
                    .raise(name + " stays where it is, since it could not be read to its end: " + Failures.describe(e));
            stuck.put(file, version);
            return;
        } finally {
            parts.router().endLoading();
        }
        if (version(file).equals(version)) {
            moveToDone(file, version);
        }
    }

    private boolean offer(Path file) throws IOException {
        for (RunningService module : keeper.use(Chains::seedModules)) {
            try {
                if (((SeedModule) module.service()).offer(file, module.context().seeds())) {
                    return true;
                }
            } catch (CancellationException e) {
                throw e;
            } catch (RuntimeException e) {
                throw new IOException(e);
            }
        }
        return false;
    }

    private void moveToDone(Path file, Version version) {
        try {
            Path done = Files.createDirectories(file.resolveSibling("done"));
            DurableFiles.rename(
                    file, done.resolve(Timestamps.DIGITS_17.format(Instant.now()) + "." + file.getFileName()));
        } catch (IOException e) {
            parts.alerts().raise(file + " has been read, but cannot be moved to done/: " + Failures.describe(e));
            stuck.put(file, version);
        }
    }

    private static Version version(Path file) {
        return new Version(file.toFile().length(), file.toFile().lastModified());
    }
}
