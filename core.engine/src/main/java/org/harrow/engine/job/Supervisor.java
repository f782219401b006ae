package org.harrow.engine.job;

import com.sleepycat.je.DiskLimitException;
import com.sleepycat.je.LogWriteException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Progress;
import org.harrow.api.settings.Settings;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.crawl.CrawlSettings;
import org.harrow.engine.crawl.Ending;
import org.harrow.engine.crawl.RunSetup;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.StateFolder;
import org.jspecify.annotations.Nullable;

/**
 * Sees a launched crawl through to its end. After a failed write, memory and disk no longer agree; so it drops the run,
 * waits for room, and opens another from the last commit, as after a crash. Any thread may call it.
 */
final class Supervisor {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final RunSetup setup;
    private final Launches launches;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private @Nullable CrawlRun run;
    private String failedWrite = "";
    private Progress lastProgress = Progress.NONE;
    private boolean paused;

    Supervisor(RunSetup setup, Launches launches) {
        this.setup = setup;
        this.launches = launches;
        this.paused = setup.paused();
    }

    /** For an engine thread. */
    void start(Launches.Opened opened, JobConfig config) throws IOException {
        RunSetup now = new RunSetup(
                setup.folder(), setup.offers(), config, setup.purpose(), isPaused(), setup.serving(), setup.listener());
        CrawlRun opening = CrawlRun.open(now, opened.state(), opened.directory());
        try {
            setup.folder().setEnding(Optional.empty());
            opening.start();
        } catch (IOException | RuntimeException e) {
            opening.close();
            throw e;
        }
        synchronized (this) {
            run = opening;
            failedWrite = "";
            opening.setPaused(paused);
            if (isStopping()) {
                opening.stop(Optional.of(Duration.ZERO));
            }
        }
    }

    /** Runs the crawl on the calling engine thread. */
    Ending crawl() {
        Duration wait = FIRST_WAIT;
        while (true) {
            CrawlRun current = run().orElseThrow();
            long doneAtStart = current.progress().done();
            Throwable failure;
            try (current) {
                try {
                    return current.crawl();
                } finally {
                    detach(current);
                }
            } catch (IOException | RuntimeException | Error e) {
                failure = e;
            }
            current.logFailure("the run failed", failure);
            wait = progress().done() > doneAtStart + 100 ? FIRST_WAIT : wait;
            while (failure != null) {
                if (!isFailedWrite(failure)) {
                    return abandon(Ending.failed(Failures.describe(failure), progress()));
                } else if (holdForRoom(failure, current.config(), wait)) {
                    return abandon(Ending.stopped(progress()));
                }
                wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
                failure = reopen(current.config());
            }
        }
    }

    synchronized Optional<CrawlRun> run() {
        return Optional.ofNullable(run);
    }

    synchronized JobState state() {
        return run != null
                ? run.jobState()
                : failedWrite.isEmpty() || isStopping() ? JobState.STOPPING : JobState.PAUSED;
    }

    synchronized String detail() {
        return run != null ? run.holdReason() : failedWrite;
    }

    synchronized Progress progress() {
        return run != null ? run.progress() : lastProgress;
    }

    synchronized boolean isPaused() {
        // Another worker may have paused the run.
        return run != null ? run.isPaused() : paused;
    }

    synchronized void setPaused(boolean wanted) {
        paused = wanted;
        run().ifPresent(current -> current.setPaused(wanted));
    }

    synchronized void stop(Optional<Duration> patience) {
        stopping.countDown();
        run().ifPresent(current -> current.stop(patience));
    }

    boolean isStopping() {
        return stopping.getCount() == 0;
    }

    private synchronized void detach(CrawlRun ended) {
        lastProgress = ended.progress();
        paused = ended.isPaused();
        run = null;
    }

    /** Returns whether the operator stopped the job meanwhile. */
    private boolean holdForRoom(Throwable failure, JobConfig config, Duration wait) {
        String reason = "a write failed (" + Failures.describe(failure)
                + "); the crawl goes on from its last commit when it can write again";
        synchronized (this) {
            if (failedWrite.isEmpty()) {
                setup.listener().alerted("the crawl holds: " + reason);
                setup.listener().stateChanged(JobState.PAUSED);
            }
            failedWrite = reason;
        }
        Settings settings = Settings.of(config.values(new Catalog(CrawlSettings.ENGINE)));
        try {
            // What the failed run had spooled may be what fills the disk.
            DurableFiles.deleteTree(setup.folder().scratch());
        } catch (IOException _) {
            // The next run tries again.
        }
        try {
            for (Duration next = wait; !stopping.await(next.toMillis(), TimeUnit.MILLISECONDS); next = FIRST_WAIT) {
                if (CrawlSettings.lackOfRoom(settings, setup.folder().path()).isEmpty()) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException _) {
            return true;
        }
    }

    private @Nullable Throwable reopen(JobConfig config) {
        try {
            start(launches.resume(), config);
            return null;
        } catch (IOException | RuntimeException e) {
            return e;
        }
    }

    /** Seals what was committed, if the disk allows; otherwise the next run does. */
    private Ending abandon(Ending ending) {
        try {
            launches.resume().state().close();
        } catch (IOException | RuntimeException _) {
            return Ending.failed(ending.detail().isEmpty() ? detail() : ending.detail(), ending.progress());
        }
        return ending;
    }

    private static boolean isFailedWrite(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .anyMatch(cause -> (cause instanceof IOException && !(cause instanceof StateFolder.DamagedException))
                        || cause instanceof LogWriteException
                        || cause instanceof DiskLimitException);
    }
}
