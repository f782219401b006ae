package org.harrow.engine.job;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Launch;
import org.harrow.api.control.Progress;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.crawl.Ending;
import org.harrow.engine.crawl.RunSetup;
import org.harrow.engine.frontier.Purpose;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/**
 * Starts a job's crawls, one at a time, and records how each ends. The job's actions call it in turn; any thread may
 * read it, or stop the crawl.
 */
final class JobRunner {
    private final JobFolder folder;
    private final JobManager manager;
    private final JobLog log;
    private final JobNotices notices;
    private volatile @Nullable Supervisor supervisor;
    private volatile JobState resting = JobState.UNBUILT;
    private volatile Optional<Ending> lastEnding = Optional.empty();
    private volatile CompletableFuture<JobStatus> ended = new CompletableFuture<>();
    private volatile boolean stopWhenPrepared;
    private volatile boolean resumeLater;
    private volatile boolean leased;

    JobRunner(JobNotices notices) {
        this.folder = notices.folder();
        this.manager = notices.manager();
        this.log = notices.log();
        this.notices = notices;
    }

    Optional<Supervisor> supervisor() {
        return Optional.ofNullable(supervisor);
    }

    /** The state while there is no supervisor. */
    JobState resting() {
        return resting;
    }

    void rest(JobState state) {
        resting = state;
    }

    /** The end of the crawl that runs, or else of the last one. */
    CompletableFuture<JobStatus> ended() {
        return ended;
    }

    JobStatus status() {
        Supervisor running = supervisor;
        JobState state = running == null ? resting : running.state();
        Optional<Ending> ending =
                running != null ? Optional.empty() : state == JobState.FINISHED ? lastEnding : folder.ending();
        JobLog.History launches = log.launches();
        return new JobStatus(
                state,
                running != null
                        ? running.detail()
                        : ending.map(Ending::detail)
                                .orElseGet(() -> new ForeignState(folder).holdsLatestLaunch() ? ForeignState.NOTE : ""),
                ending.map(Ending::reason),
                folder.isProfile(),
                launches.count(),
                launches.last(),
                folder.latestLaunch(),
                running != null
                        ? running.progress()
                        : ending.map(Ending::progress).orElse(Progress.NONE),
                ending.map(Ending::troubles).orElse(List.of()),
                ending.map(Ending::incomplete).orElse(false));
    }

    void launch(JobBuild built, Launch launch) throws IOException {
        stopWhenPrepared = false;
        // The last run's end may not have been announced yet, if a listener launches as it hears of it.
        CompletableFuture<JobStatus> earlier = ended;
        CompletableFuture<JobStatus> end = new CompletableFuture<>();
        ended = end;
        try {
            begin(built, launch, end);
        } catch (IOException | RuntimeException e) {
            log.write("SEVERE", "Launch refused: " + Failures.describe(e));
            resting = JobState.NASCENT;
            ended = earlier;
            end.complete(status());
            throw e;
        }
    }

    /** Returns whether a crawl is being prepared and cannot be stopped yet; it then stops as soon as it can. */
    boolean stopOncePrepared() {
        if (resting != JobState.PREPARING) {
            return false;
        }
        stopWhenPrepared = true;
        return supervisor == null;
    }

    /** Begins to end the crawl so that the next container continues it. */
    void suspend() {
        supervisor().ifPresent(running -> {
            resumeLater |= !running.isStopping();
            running.stop(Optional.of(CrawlRun.PATIENCE));
        });
    }

    /** Ends the crawl, if one runs, and waits for that. */
    void stopAndWait() {
        supervisor().ifPresent(running -> {
            running.stop(Optional.of(CrawlRun.PATIENCE));
            ended.join();
        });
    }

    /** Records whether the next container continues the job, and if so whether paused. */
    void keepResumption(Optional<Boolean> paused) {
        try {
            folder.setResumption(paused.filter(_ -> manager.isServing()), leased);
        } catch (IOException e) {
            notices.alerted("whether the job runs could not be recorded: " + Failures.describe(e));
        }
    }

    private void begin(JobBuild built, Launch launch, CompletableFuture<JobStatus> end) throws IOException {
        new ForeignState(folder)
                .moveAside()
                .ifPresent(aside -> log.info("Heritrix's state was moved to " + aside.getFileName()));
        LaunchChoice choice = LaunchChoice.of(built, launch);
        Optional<Ending> before = folder.ending();
        Launches launches = new Launches(folder, notices::fileSealed);
        resting = JobState.PREPARING;
        Launches.Opened opened = choice.open(launches);
        log.info(opened.isNew() ? JobLog.LAUNCHED : choice.isPatch() ? "Job patched" : "Job continued");
        notices.stateChanged(JobState.PREPARING);
        leased = launch.leased();
        boolean paused = launch.paused()
                || (opened.isNew()
                        ? manager.isServing() && built.startsPaused()
                        : leased && folder.resumption().orElse(false));
        Purpose purpose = choice.isPatch() ? Purpose.PATCH : Purpose.CRAWL;
        Supervisor running = new Supervisor(
                new RunSetup(folder, manager.offers(), choice.config(), purpose, paused, manager.isServing(), notices),
                launches);
        running.start(opened, choice.config());
        resumeLater = false;
        supervisor = running;
        if (stopWhenPrepared) {
            running.stop(Optional.empty());
        }
        Consumer<Ending> closePatch = choice.isPatch() ? openPatch(running, launch) : _ -> {};
        if (!choice.isPatch()) {
            keepResumption(Optional.of(paused));
        }
        EngineThreads.startVirtual("harrow-" + folder.name(), () -> {
            Ending ending = running.crawl();
            closePatch.accept(ending);
            JobStatus status = finished(
                    ending,
                    choice.isPatch() ? before.map(earlier -> earlier.patched(ending.progress())) : Optional.of(ending));
            manager.afterEvents(() -> end.complete(status));
        });
    }

    /** Marks the patch as unfinished, so that what it queues is fetched under its label. Returns what to do at its end. */
    private Consumer<Ending> openPatch(Supervisor running, Launch launch) {
        boolean hasLeftovers = folder.hasUnfinishedPatch();
        long queued = running.progress().queued();
        keepUnfinishedPatch(true);
        if (launch.mode() != Launch.Mode.PATCH) {
            notices.alerted(
                    "this run only finishes a patch that was cut short; continue again for anything else that is queued");
            running.run().ifPresent(CrawlRun::inputComplete);
        }
        return ending -> keepUnfinishedPatch(ending.reason() != EndReason.EXHAUSTED
                && (hasLeftovers || ending.progress().queued() != queued));
    }

    private void keepUnfinishedPatch(boolean unfinished) {
        try {
            folder.setUnfinishedPatch(unfinished);
        } catch (IOException e) {
            notices.alerted("whether the patch is finished could not be recorded: " + Failures.describe(e));
        }
    }

    private JobStatus finished(Ending ending, Optional<Ending> kept) {
        try {
            folder.setEnding(kept);
        } catch (IOException e) {
            notices.alerted("how the crawl ended could not be recorded: " + Failures.describe(e));
        }
        if (!resumeLater || ending.reason() != EndReason.STOPPED) {
            keepResumption(Optional.empty());
        }
        log.write(
                ending.reason() == EndReason.ERROR ? "SEVERE" : "INFO",
                ("Ended: " + ending.reason().words() + " " + ending.detail()).strip());
        lastEnding = Optional.of(ending);
        resting = JobState.FINISHED;
        supervisor = null;
        JobStatus status = status();
        notices.stateChanged(JobState.FINISHED);
        return status;
    }
}
