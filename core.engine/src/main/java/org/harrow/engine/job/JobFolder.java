package org.harrow.engine.job;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.JobFormat;
import org.harrow.api.task.Schedule;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.crawl.Ending;
import org.harrow.engine.report.PlainLog;
import org.harrow.engine.report.Timestamps;
import org.harrow.engine.state.Checkpoints;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.StateFolder;

/** A job's folder, in Heritrix's layout. */
public record JobFolder(Path path) {
    static final String CONFIG = "job.yaml";
    /** As in Heritrix, the name of the configuration file makes a job a profile. */
    static final String PROFILE = "profile-";

    private static final Pattern LAUNCH = Pattern.compile("\\d{14}");

    public String name() {
        return String.valueOf(path.getFileName());
    }

    public Checkpoints checkpoints() {
        return new Checkpoints(path.resolve("checkpoints"));
    }

    public Optional<Path> launchBefore(Path launch) {
        return launches().filter(other -> other.compareTo(launch) < 0).max(Comparator.naturalOrder());
    }

    /** Lists the services that a launch has used, so that their names are understood while they are absent. */
    public void recordServices(Path launch, Set<String> services) {
        if (!usedServices(launch).containsAll(services)) {
            new PlainLog(launch.resolve("services.txt"))
                    .append(services.stream()
                            .filter(Predicate.not(usedServices(launch)::contains))
                            .sorted()
                            .collect(Collectors.joining("\n")));
        }
    }

    /** Those that the latest launch has used. */
    Set<String> usedServices() {
        return latestLaunch().map(this::usedServices).orElse(Set.of());
    }

    private Set<String> usedServices(Path launch) {
        return read(launch.resolve("services.txt"))
                .map(text -> Keys.text(text).lines().collect(Collectors.toSet()))
                .orElse(Set.of());
    }

    boolean isJob() {
        return Files.isRegularFile(configFile());
    }

    boolean isProfile() {
        return String.valueOf(configFile().getFileName()).startsWith(PROFILE);
    }

    Path configFile() {
        Path own = path.resolve(CONFIG);
        Path profile = path.resolve(PROFILE + CONFIG);
        return foreignFile().orElseGet(() -> !Files.exists(own) && Files.exists(profile) ? profile : own);
    }

    /** The file that a {@link JobFormat} reads in place of job.yaml. */
    Optional<Path> foreignFile() {
        return JobFormat.fileIn(path);
    }

    Optional<Schedule> schedule() {
        if (isProfile() || foreignFile().isPresent()) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(YamlFile.read(configFile()).map().get(Schedule.SETTING.key()))
                    .flatMap(Schedule.SETTING::parse);
        } catch (IOException | IllegalArgumentException e) {
            throw new RefusedException(CONFIG + ": " + Failures.describe(e), e);
        }
    }

    StateFolder state() {
        return new StateFolder(path.resolve("state"));
    }

    Path scratch() {
        return path.resolve("scratch");
    }

    Optional<Path> latestLaunch() {
        return launches().max(Comparator.naturalOrder());
    }

    /** Names a launch by the time, though always after the ones before it. */
    Path nextLaunch() {
        Instant now = Instant.now();
        Instant earliest = latestLaunch()
                .map(launch -> Timestamps.DIGITS_14
                        .parse(String.valueOf(launch.getFileName()), Instant::from)
                        .plusSeconds(1))
                .orElse(now);
        return path.resolve(Timestamps.DIGITS_14.format(now.isAfter(earliest) ? now : earliest));
    }

    void linkLatest(Path launch) throws IOException {
        Path draft = path.resolve(".latest.new");
        Files.deleteIfExists(draft);
        DurableFiles.rename(Files.createSymbolicLink(draft, path.relativize(launch)), path.resolve("latest"));
    }

    /** How the last run ended; nothing while one is running, or after a crash. */
    Optional<Ending> ending() {
        return read(endingFile()).flatMap(Ending::unpack);
    }

    void setEnding(Optional<Ending> ending) throws IOException {
        write(endingFile(), ending.map(Ending::pack));
    }

    /** Whether a container should continue the job when it starts, and if so whether paused. */
    Optional<Boolean> resumption() {
        return read(resumeFile()).map(text -> Keys.text(text).startsWith("paused"));
    }

    /** Whether the {@link #resumption} is left to the holder of a lease. */
    boolean awaitsLease() {
        return read(resumeFile())
                .filter(text -> Keys.text(text).contains("leased"))
                .isPresent();
    }

    void setResumption(Optional<Boolean> paused, boolean leased) throws IOException {
        write(resumeFile(), paused.map(is -> Keys.of((is ? "paused" : "running") + (leased ? " leased\n" : "\n"))));
    }

    /** Whether a patch was cut short, and has left URIs in the queues. */
    boolean hasUnfinishedPatch() {
        return Files.exists(patchFile());
    }

    void setUnfinishedPatch(boolean unfinished) throws IOException {
        write(patchFile(), Optional.of(new byte[0]).filter(_ -> unfinished));
    }

    private Path patchFile() {
        return state().path().resolve("patching");
    }

    private Path endingFile() {
        return state().path().resolve("ending");
    }

    private Path resumeFile() {
        return state().path().resolve("resume");
    }

    private Stream<Path> launches() {
        return entries(path)
                .filter(entry ->
                        LAUNCH.matcher(String.valueOf(entry.getFileName())).matches() && Files.isDirectory(entry));
    }

    /** None if it is no folder. */
    static Stream<Path> entries(Path folder) {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .map(File::toPath);
    }

    private static void write(Path file, Optional<byte[]> content) throws IOException {
        if (content.isPresent()) {
            DurableFiles.replace(file, content.get());
        } else {
            Files.deleteIfExists(file);
        }
    }

    private static Optional<byte[]> read(Path file) {
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
