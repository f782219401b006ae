package org.harrow.engine.crawl;

import java.nio.file.Path;
import java.time.Duration;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Settings;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.report.ProgressLog;
import org.harrow.engine.report.Tally;

/** What a crawl does once a second: commit, watch the disk, log its progress and take checkpoints. */
final class Housekeeper {
    private static final Duration WRITE_REST = Duration.ofSeconds(30);
    private static final int UNSTORED_TO_HOLD = 10;

    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final Controller controller;
    private final Path jobDirectory;
    private final ProgressLog progressLog;
    private final Runnable checkpoint;
    private long lastRow = System.nanoTime();
    private long lastCheckpoint = System.nanoTime();
    private long doneAtCheckpoint;

    /** Guarded by this: visits in a row that could not be stored. */
    private int unstoredInARow;

    private long fetchedAtUnstored;
    private long lastUnstored;

    Housekeeper(
            CrawlParts parts,
            ChainKeeper keeper,
            Controller controller,
            Path jobDirectory,
            ProgressLog progressLog,
            Runnable checkpoint) {
        this.parts = parts;
        this.keeper = keeper;
        this.controller = controller;
        this.jobDirectory = jobDirectory;
        this.progressLog = progressLog;
        this.checkpoint = checkpoint;
    }

    /** For one engine thread. */
    void tick() {
        Settings settings = keeper.settings();
        watchDisk();
        parts.state().commit();
        if (hasPassed(lastRow, settings.get(CrawlSettings.PROGRESS_INTERVAL))) {
            lastRow = System.nanoTime();
            logProgress();
        }
        if (hasPassed(lastCheckpoint, settings.get(CrawlSettings.CHECKPOINT_INTERVAL))
                && parts.progress().done() != doneAtCheckpoint) {
            doneAtCheckpoint = parts.progress().done();
            checkpoint.run();
            lastCheckpoint = System.nanoTime();
        }
        synchronized (this) {
            if (unstoredInARow >= UNSTORED_TO_HOLD && hasPassed(lastUnstored, WRITE_REST)) {
                resumeWriting();
            }
        }
    }

    void watchDisk() {
        controller.hold(Controller.Hold.DISK, CrawlSettings.lackOfRoom(keeper.settings(), jobDirectory));
    }

    void logProgress() {
        progressLog.row(parts.progress(), parts.queues().queues(10_000));
    }

    /** A visit could not be stored. When none can, fetching on would only burden the sites. From any engine thread. */
    synchronized void unstored(String reason) {
        long fetched = parts.tally().get(Tally.Total.FETCHED);
        unstoredInARow = fetched == fetchedAtUnstored ? unstoredInARow + 1 : 1;
        fetchedAtUnstored = fetched;
        lastUnstored = System.nanoTime();
        watchDisk();
        if (unstoredInARow == 1) {
            parts.alerts().raise(reason);
        } else if (unstoredInARow == UNSTORED_TO_HOLD) {
            controller.hold(
                    Controller.Hold.WRITING,
                    "no URI can be completed; trying again in " + Quantities.formatDuration(WRITE_REST)
                            + ", or when the chains change. " + reason);
        }
    }

    synchronized void resumeWriting() {
        unstoredInARow = 0;
        controller.hold(Controller.Hold.WRITING, "");
    }

    private static boolean hasPassed(long sinceNanos, Duration interval) {
        return interval.isPositive() && System.nanoTime() - sinceNanos >= interval.toNanos();
    }
}
