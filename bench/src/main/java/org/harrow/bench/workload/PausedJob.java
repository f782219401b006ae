package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.measure.Usage;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.StatusAnswer;
import org.harrow.testkit.internal.Folders;

/** A job that fills its frontier, but looks nothing up and fetches nothing. It is watched through its files. */
final class PausedJob implements AutoCloseable {
    private static final int STOPPED = 130;
    private static final int KILLED = 137;

    private final Path folder;
    private final Path job;
    private final int logStart;
    private final Timed process;

    /** Starts the job in the folder, or continues it. Each setting is {@code key=value}. */
    PausedJob(Harrow harrow, Path folder, List<String> settings) throws IOException {
        this.folder = folder;
        job = folder.resolve(Harrow.JOB);
        logStart = jobLog().length();
        List<String> options = new ArrayList<>(List.of("--paused"));
        settings.forEach(setting -> options.addAll(List.of("--set", setting)));
        process = harrow.startCrawl(folder, options);
    }

    /** The seconds from the start of the process until all seeds are committed. */
    double awaitSeeds() throws IOException {
        return awaitLog("seeds loaded");
    }

    /** The seconds from the start of the process until it is ready to be unpaused. */
    double awaitReady() throws IOException {
        return awaitLog("PAUSED");
    }

    /**
     * Moves files into the action directory, and gives the seconds from the commit of the first to that of the last. The
     * first file's time is left out, as it includes the wait to see that no one still writes to them.
     */
    double take(List<Path> files) throws IOException {
        List<Path> dropped = new ArrayList<>();
        for (Path file : files) {
            dropped.add(Files.move(file, job.resolve("action").resolve(file.getFileName())));
        }
        process.await("it took a file", () -> dropped.stream().anyMatch(Files::notExists));
        double start = process.seconds();
        process.await("it took all files", () -> dropped.stream().allMatch(Files::notExists));
        double seconds = process.seconds() - start;
        Folders.delete(job.resolve("action/done"));
        return seconds;
    }

    long queued() throws IOException {
        return StatusAnswer.of(HarrowProcess.in(folder), Harrow.JOB).number("queued");
    }

    long stateBytes() throws IOException {
        return Folders.size(job.resolve("state"));
    }

    Usage stop() throws IOException {
        Harrow.command(folder, "stop", "--out", Harrow.JOB);
        return process.finish(STOPPED);
    }

    Usage kill() throws IOException {
        process.kill();
        return process.finish(KILLED);
    }

    @Override
    public void close() {
        process.close();
    }

    private double awaitLog(String text) throws IOException {
        process.await("job.log said " + text, () -> jobLog().indexOf(text, logStart) >= 0);
        return process.seconds();
    }

    private String jobLog() throws IOException {
        Path log = job.resolve("job.log");
        return Files.exists(log) ? Files.readString(log) : "";
    }
}
