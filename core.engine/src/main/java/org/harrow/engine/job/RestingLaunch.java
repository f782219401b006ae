package org.harrow.engine.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.crawl.Inspection;
import org.harrow.engine.crawl.RunSetup;
import org.harrow.engine.frontier.Purpose;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/**
 * The latest launch of a job that is not running. Opening its state takes far longer than any question, so it stays open
 * for the next one, until the job does something else or nobody has asked for a while. For engine threads that hold the
 * job's lock, {@code acting}.
 */
final class RestingLaunch {
    private static final Duration LINGER = Duration.ofMinutes(2);

    private final JobNotices notices;
    private final JobFolder folder;
    private final JobManager manager;
    private final Lock acting;
    private @Nullable FolderLock folderLock;
    private @Nullable CrawlRun run;
    private @Nullable FileTime configured;
    private long lastAsked;
    private boolean watched;

    RestingLaunch(JobFolder folder, JobManager manager, JobNotices notices, Lock acting) {
        this.folder = folder;
        this.manager = manager;
        this.notices = notices;
        this.acting = acting;
    }

    /** Locks the folder, unless the job has done so. */
    <T> T ask(boolean folderLocked, Function<Inspection, T> question) throws IOException {
        FileTime changed = Files.exists(folder.configFile()) ? Files.getLastModifiedTime(folder.configFile()) : null;
        if (changed == null || !changed.equals(configured)) {
            close();
        }
        configured = changed;
        lastAsked = System.nanoTime();
        try {
            return question.apply((run != null ? run : open(folderLocked)).inspection());
        } catch (IllegalArgumentException e) {
            close();
            throw new RefusedException(folder.configFile() + ": " + e.getMessage(), e);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    void close() throws IOException {
        try (FolderLock _ = folderLock;
                CrawlRun _ = run) {
            folderLock = null;
            run = null;
        }
    }

    private CrawlRun open(boolean folderLocked) throws IOException {
        folderLock = folderLocked ? null : new FolderLock(folder);
        JobConfig config =
                JobBuild.unchecked(folder, manager.offers(), Map.of()).continued();
        Launches.Opened opened = new Launches(folder, notices::fileSealed).inspect();
        RunSetup setup =
                new RunSetup(folder, manager.offers(), config, Purpose.INSPECT, true, manager.isServing(), notices);
        run = CrawlRun.open(setup, opened.state(), opened.directory());
        if (!watched) {
            watched = true;
            EngineThreads.startVirtual("harrow-resting-launch", this::closeWhenIdle);
        }
        return run;
    }

    private void closeWhenIdle() {
        for (long wait = LINGER.toNanos(); wait > 0; ) {
            LockSupport.parkNanos(wait);
            acting.lock();
            try {
                wait = lastAsked + LINGER.toNanos() - System.nanoTime();
                if (wait <= 0) {
                    watched = false;
                    close();
                }
            } catch (IOException e) {
                notices.alerted("the folder could not be unlocked: " + Failures.describe(e));
            } finally {
                acting.unlock();
            }
        }
    }
}
