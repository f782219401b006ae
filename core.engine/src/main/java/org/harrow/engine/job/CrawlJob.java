package org.harrow.engine.job;

import com.sleepycat.je.DatabaseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Launch;
import org.harrow.api.control.Progress;
import org.harrow.api.control.RefusedException;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.crawl.Ending;
import org.harrow.engine.crawl.Inspection;
import org.harrow.engine.crawl.RunSetup;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/** One job and its lifecycle. Actions take turns; the status can be read while one is under way. */
final class CrawlJob implements Job {
    private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(10);

    @FunctionalInterface
    private interface Action<T> {
        T perform() throws IOException;
    }

    private final JobFolder folder;
    private final JobManager manager;
    private final JobLog log;
    private final JobNotices notices;
    private final ReentrantLock acting = new ReentrantLock();
    private @Nullable FolderLock lock;
    private volatile @Nullable JobBuild build;
    private volatile @Nullable Supervisor supervisor;
    /** The state while there is no supervisor. */
    private volatile JobState resting = JobState.UNBUILT;

    private volatile Optional<Ending> lastEnding = Optional.empty();
    private volatile CompletableFuture<JobStatus> ended = new CompletableFuture<>();
    private volatile boolean stopWhenPrepared;
    private volatile boolean resumeLater;

    CrawlJob(JobFolder folder, JobManager manager) {
        this.folder = folder;
        this.manager = manager;
        this.log = new JobLog(folder);
        this.notices = new JobNotices(this, folder, log, manager);
    }

    @Override
    public String name() {
        return folder.name();
    }

    @Override
    public Path directory() {
        return folder.path();
    }

    @Override
    public JobStatus status() {
        Supervisor running = supervisor;
        JobState state = running == null ? resting : running.state();
        Optional<Ending> ending =
                running != null ? Optional.empty() : state == JobState.FINISHED ? lastEnding : folder.ending();
        JobLog.Launches launches = log.launches();
        return new JobStatus(
                state,
                running != null ? running.detail() : ending.map(Ending::detail).orElse(""),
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

    @Override
    public void build(Map<String, Object> overrides) {
        act(() -> rebuild(overrides));
    }

    @Override
    public void launch(Launch launch) {
        act(() -> {
            if (folder.isProfile()) {
                throw new RefusedException(name() + " is a profile, which cannot be launched; copy it to a job first");
            }
            refuseIfLaunched("launched again");
            JobBuild built = build == null || resting != JobState.NASCENT ? rebuild(Map.of()) : build;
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
            return true;
        });
    }

    @Override
    public void pause() {
        setPaused(true);
    }

    @Override
    public void unpause() {
        setPaused(false);
    }

    @Override
    public String checkpoint() {
        return act(() -> {
            CrawlRun run = run("checkpointed");
            return run.whileOpen(run::checkpoint);
        });
    }

    @Override
    public List<String> checkpoints() {
        return folder.checkpoints().names();
    }

    @Override
    public void terminate() {
        Optional.ofNullable(supervisor).flatMap(Supervisor::run).ifPresent(CrawlRun::stopEverywhere);
        leave();
    }

    @Override
    public void leave() {
        if (resting == JobState.PREPARING) {
            stopWhenPrepared = true;
            if (supervisor == null) {
                return;
            }
        }
        Supervisor running = launched("stopped");
        running.stop(running.isStopping() ? Optional.of(Duration.ZERO) : Optional.empty());
    }

    @Override
    public void teardown() {
        if (build == null) {
            throw new RefusedException(name() + " is not built, so there is nothing to tear down");
        }
        discard();
    }

    @Override
    public Job copy(String newName, boolean asProfile) {
        return EngineThreads.call(() -> manager.open(new JobCopy(folder).to(newName, asProfile)));
    }

    @Override
    public void delete() {
        act(() -> {
            if (build != null) {
                throw new RefusedException(
                        name() + " is " + words(status().state()) + " and cannot be deleted; tear it down first");
            }
            try (FolderLock _ = new FolderLock(folder)) {
                DurableFiles.deleteTree(folder.path());
            }
            manager.forget(this);
            return true;
        });
    }

    @Override
    public CompletableFuture<JobStatus> ended() {
        if (supervisor == null && resting != JobState.FINISHED && resting != JobState.PREPARING && !ended.isDone()) {
            throw new RefusedException(name() + " is " + words(resting) + ", so there is no end to wait for");
        }
        return ended.copy();
    }

    @Override
    public Crawl crawl() {
        return run("asked that").control();
    }

    @Override
    public List<RuleAnswer> judge(WebUrl url) {
        return inspect(inspection -> inspection.judge(url));
    }

    @Override
    public Optional<String> locate(WebUrl url) {
        return inspect(inspection -> inspection.locate(url));
    }

    @Override
    public Map<String, Object> settings() {
        return act(() -> {
            JobBuild read = build != null ? build : JobBuild.unchecked(folder, manager.offers(), Map.of());
            Optional<JobConfig> live =
                    Optional.ofNullable(supervisor).flatMap(Supervisor::run).map(CrawlRun::config);
            JobConfig config = live.isPresent() ? live.get() : read.continued();
            return new TreeMap<>(
                    config.maskedValues(JobBuild.check(folder, manager.offers()).catalog()));
        });
    }

    boolean isBuilt() {
        return build != null;
    }

    /** Continues the job if it was running when its container stopped. */
    void resumeIfWanted() {
        try {
            folder.resumption().ifPresent(paused -> launch(new Launch(Launch.Mode.CONTINUE, paused, "")));
        } catch (RuntimeException e) {
            notices.alerted("the job was running, but cannot be continued: " + Failures.describe(e));
        }
    }

    /** Begins to end the crawl so that {@link #resumeIfWanted} continues it. */
    void suspend() {
        Supervisor running = supervisor;
        if (running != null) {
            resumeLater |= !running.isStopping();
            running.stop(Optional.of(SHUTDOWN_PATIENCE));
        }
    }

    /** Ends the crawl, if one runs, and lets go of the folder. */
    void discard() {
        act(() -> {
            Supervisor running = supervisor;
            if (running != null) {
                running.stop(Optional.of(SHUTDOWN_PATIENCE));
                ended.join();
            }
            if (build != null) {
                build = null;
                resting = JobState.UNBUILT;
                log.info("Job instance discarded");
                manager.publish(new JobEvent.StateChanged(this, JobState.UNBUILT));
            }
            return unlock();
        });
    }

    private JobBuild rebuild(Map<String, Object> overrides) throws IOException {
        refuseIfLaunched("built again");
        if (lock == null) {
            lock = new FolderLock(folder);
        }
        try {
            JobBuild built = JobBuild.of(folder, manager.offers(), overrides);
            build = built;
            resting = JobState.NASCENT;
            built.translation().ifPresent(translation -> translation.notes().forEach(log::info));
            log.info("Job instantiated");
            manager.publish(new JobEvent.StateChanged(this, JobState.NASCENT));
            return built;
        } catch (IOException | RuntimeException e) {
            String.valueOf(e.getMessage()).lines().forEach(problem -> log.write("SEVERE", problem));
            build = null;
            resting = JobState.UNBUILT;
            unlock();
            throw e;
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
        boolean paused = launch.paused() || (opened.isNew() && manager.isServing() && built.startsPaused());
        RunSetup.Purpose purpose = choice.isPatch() ? RunSetup.Purpose.PATCH : RunSetup.Purpose.CRAWL;
        Supervisor running = new Supervisor(
                new RunSetup(folder, manager.offers(), choice.config(), purpose, paused, manager.isServing(), notices),
                launches);
        running.start(opened, choice.config());
        resumeLater = false;
        supervisor = running;
        if (stopWhenPrepared) {
            running.stop(Optional.empty());
        }
        if (!choice.isPatch()) {
            keepResumption(Optional.of(paused));
        }
        EngineThreads.startVirtual("harrow-" + name(), () -> {
            Ending ending = running.crawl();
            JobStatus status = finished(
                    ending,
                    choice.isPatch() ? before.map(earlier -> earlier.patched(ending.progress())) : Optional.of(ending));
            manager.afterEvents(() -> end.complete(status));
        });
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

    private void setPaused(boolean paused) {
        act(() -> {
            Supervisor running = launched(paused ? "paused" : "resumed");
            if (running.state() == JobState.STOPPING) {
                throw new RefusedException(name() + " is stopping");
            } else if (running.isPaused() == paused) {
                throw new RefusedException(name()
                        + (paused
                                ? " is paused already"
                                : running.detail().isEmpty()
                                        ? " is not paused"
                                        : " goes on by itself; it holds since " + running.detail()));
            }
            running.setPaused(paused);
            keepResumption(Optional.of(paused));
            return true;
        });
    }

    private void keepResumption(Optional<Boolean> paused) {
        try {
            folder.setResumption(paused.filter(_ -> manager.isServing()));
        } catch (IOException e) {
            notices.alerted("whether the job runs could not be recorded: " + Failures.describe(e));
        }
    }

    /** Asks the running crawl, or opens the latest launch just for the question. */
    private <T> T inspect(Function<Inspection, T> question) {
        return act(() -> {
            if (supervisor != null) {
                CrawlRun run = run("asked that");
                return run.whileOpen(() -> question.apply(run.inspection()));
            } else if (!folder.state().exists()) {
                throw new RefusedException(name() + " has not been launched yet");
            }
            try (FolderLock _ = lock == null ? new FolderLock(folder) : null) {
                return new RestingLaunch(folder, manager, notices).ask(question);
            }
        });
    }

    private CrawlRun run(String what) {
        Supervisor running = launched(what);
        return running.run()
                .orElseThrow(() -> new RefusedException(name() + " cannot be " + what + " now: "
                        + (running.detail().isEmpty() ? "it is stopping" : running.detail())));
    }

    private Supervisor launched(String what) {
        Supervisor running = supervisor;
        if (running == null) {
            throw new RefusedException(name() + " is " + words(resting) + ", and only a launched job can be " + what);
        }
        return running;
    }

    private void refuseIfLaunched(String what) {
        Supervisor running = supervisor;
        if (running != null) {
            throw new RefusedException(
                    name() + " is " + words(running.state()) + " and cannot be " + what + "; stop it first");
        }
    }

    private boolean unlock() throws IOException {
        if (lock != null) {
            lock.close();
            lock = null;
        }
        return true;
    }

    private <T> T act(Action<T> action) {
        return EngineThreads.call(() -> {
            acting.lock();
            try {
                return action.perform();
            } catch (IOException | UncheckedIOException | DatabaseException e) {
                throw new RefusedException(Failures.describe(e), e);
            } finally {
                acting.unlock();
            }
        });
    }

    private static String words(JobState state) {
        return switch (state) {
            case UNBUILT -> "not built";
            case NASCENT -> "built";
            case EMPTY -> "waiting for seeds";
            default -> state.name().toLowerCase(Locale.ROOT);
        };
    }
}
