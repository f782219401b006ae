package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.measure.Usage;
import org.harrow.itest.StatusAnswer;
import org.harrow.testkit.Folders;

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

    /** Moves a file into the action directory, and gives the seconds until its content is committed. */
    double take(Path file) throws IOException {
        Path dropped = Files.move(file, job.resolve("action").resolve(file.getFileName()));
        double start = process.seconds();
        process.await("it took " + dropped, () -> Files.notExists(dropped));
        double seconds = process.seconds() - start;
        for (Path done : Folders.files(job.resolve("action/done"))) {
            Files.delete(done);
        }
        return seconds;
    }

    long queued() throws IOException {
        return StatusAnswer.of(folder, Harrow.JOB).number("queued");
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
