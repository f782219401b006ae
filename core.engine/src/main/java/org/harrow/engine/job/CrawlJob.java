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
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Launch;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.UrlLog;
import org.harrow.api.task.Schedule;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.crawl.Inspection;
import org.harrow.engine.report.lookup.LogIndex;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/** One job and its lifecycle. Actions take turns; the status can be read while one is under way. */
final class CrawlJob implements Job {
    @FunctionalInterface
    private interface Action<T> {
        T perform() throws IOException;
    }

    private final JobFolder folder;
    private final JobManager manager;
    private final JobLog log;
    private final JobNotices notices;
    private final JobRunner runner;
    private final ReentrantLock acting = new ReentrantLock();
    private final RestingLaunch restingLaunch;
    private @Nullable FolderLock lock;
    private volatile @Nullable JobBuild build;

    CrawlJob(JobFolder folder, JobManager manager) {
        this.folder = folder;
        this.manager = manager;
        this.log = new JobLog(folder);
        this.notices = new JobNotices(this, folder, log, manager);
        this.runner = new JobRunner(notices);
        this.restingLaunch = new RestingLaunch(folder, manager, notices, acting);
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
        return runner.status();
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
            runner.launch(build == null || runner.resting() != JobState.NASCENT ? rebuild(Map.of()) : build, launch);
            return true;
        });
    }

    @Override
    public void pause() {
        setPaused(true);
    }

    @Override
    public void resume() {
        setPaused(false);
    }

    @Override
    public String checkpoint() {
        return act(() -> {
            CrawlRun run = run("checkpointed");
            return run.requests().whileOpen(run::checkpoint);
        });
    }

    @Override
    public List<String> checkpoints() {
        return folder.checkpoints().names();
    }

    @Override
    public boolean deleteCheckpoint(String name) {
        return act(() -> folder.checkpoints().delete(name));
    }

    @Override
    public Optional<Schedule> schedule() {
        return folder.schedule();
    }

    @Override
    public void stop() {
        runner.supervisor().flatMap(Supervisor::run).ifPresent(CrawlRun::stopEverywhere);
        leave();
    }

    @Override
    public void leave() {
        if (runner.stopOncePrepared()) {
            return;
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
        JobState resting = runner.resting();
        if (resting != JobState.FINISHED
                && resting != JobState.PREPARING
                && !runner.ended().isDone()) {
            throw new RefusedException(name() + " is " + words(resting) + ", so there is no end to wait for");
        }
        return runner.ended().copy();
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
    public void expectQuestions() {
        EngineThreads.startVirtual("harrow-resting-launch", () -> {
            try {
                var _ = inspect(_ -> true);
            } catch (RefusedException _) {
                // The question will be refused with the same reason.
            }
        });
    }

    @Override
    public UrlLog openLog(UrlLog.Kind kind) throws IOException {
        Path launch = folder.latestLaunch().orElseThrow(this::neverLaunched);
        try {
            runner.supervisor()
                    .flatMap(Supervisor::run)
                    .ifPresent(run -> EngineThreads.call(() -> run.requests().whileOpen(run.inspection()::flushLogs)));
        } catch (RefusedException _) {
            // A crawl that is ending writes them itself.
        }
        return LogIndex.of(launch.resolve("logs").resolve(kind.fileName()), folder.state())
                .open();
    }

    @Override
    public Map<String, Object> settings() {
        // Not in turn: every page of the console asks, also during a long checkpoint or teardown.
        return onEngineThread(() -> {
            JobBuild built = build;
            JobBuild read = built != null ? built : JobBuild.unchecked(folder, manager.offers(), Map.of());
            Optional<JobConfig> live =
                    runner.supervisor().flatMap(Supervisor::run).map(CrawlRun::config);
            JobConfig config = live.isPresent() ? live.get() : read.continued();
            return new TreeMap<>(
                    config.maskedValues(JobBuild.check(folder, manager.offers()).catalog()));
        });
    }

    boolean isBuilt() {
        return build != null;
    }

    void closeRestingLaunch() {
        var _ = act(() -> true);
    }

    /** Continues the job if it was running when its container stopped. */
    void resumeIfWanted() {
        try {
            folder.resumption()
                    .filter(_ -> !folder.awaitsLease())
                    .ifPresent(paused -> launch(new Launch(Launch.Mode.CONTINUE, paused, "")));
        } catch (RuntimeException e) {
            notices.alerted("the job was running, but cannot be continued: " + Failures.describe(e));
        }
    }

    /** Begins to end the crawl so that {@link #resumeIfWanted} continues it. */
    void suspend() {
        runner.suspend();
    }

    /** Ends the crawl, if one runs, and lets go of the folder. */
    void discard() {
        act(() -> {
            runner.stopAndWait();
            if (build != null) {
                build = null;
                runner.rest(JobState.UNBUILT);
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
            runner.rest(JobState.NASCENT);
            built.translation().ifPresent(translation -> translation.notes().forEach(log::info));
            log.info("Job instantiated");
            manager.publish(new JobEvent.StateChanged(this, JobState.NASCENT));
            return built;
        } catch (IOException | RuntimeException e) {
            String.valueOf(e.getMessage()).lines().forEach(problem -> log.write("SEVERE", problem));
            build = null;
            runner.rest(JobState.UNBUILT);
            unlock();
            throw e;
        }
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
            runner.keepResumption(Optional.of(paused));
            return true;
        });
    }

    /** Asks the running crawl, or else the latest launch. */
    private <T> T inspect(Function<Inspection, T> question) {
        return inTurn(() -> {
            if (runner.supervisor().isPresent()) {
                CrawlRun run = run("asked that");
                return run.requests().whileOpen(() -> question.apply(run.inspection()));
            } else if (!folder.state().exists()) {
                throw neverLaunched();
            } else if (new ForeignState(folder).holdsLatestLaunch()) {
                throw new RefusedException(name() + ": " + ForeignState.NOTE);
            }
            return restingLaunch.ask(lock != null, question);
        });
    }

    private RefusedException neverLaunched() {
        return new RefusedException(name() + " has not been launched yet");
    }

    private CrawlRun run(String what) {
        Supervisor running = launched(what);
        return running.run()
                .orElseThrow(() -> new RefusedException(name() + " cannot be " + what + " now: "
                        + (running.detail().isEmpty() ? "it is stopping" : running.detail())));
    }

    private Supervisor launched(String what) {
        return runner.supervisor()
                .orElseThrow(() -> new RefusedException(
                        name() + " is " + words(runner.resting()) + ", and only a launched job can be " + what));
    }

    private void refuseIfLaunched(String what) {
        runner.supervisor().ifPresent(running -> {
            throw new RefusedException(
                    name() + " is " + words(running.state()) + " and cannot be " + what + "; stop it first");
        });
    }

    private boolean unlock() throws IOException {
        if (lock != null) {
            lock.close();
            lock = null;
        }
        return true;
    }

    /** For what may need the folder or the state for itself. */
    private <T> T act(Action<T> action) {
        return inTurn(() -> {
            restingLaunch.close();
            return action.perform();
        });
    }

    private <T> T inTurn(Action<T> action) {
        return onEngineThread(() -> {
            acting.lock();
            try {
                return action.perform();
            } finally {
                acting.unlock();
            }
        });
    }

    private static <T> T onEngineThread(Action<T> action) {
        return EngineThreads.call(() -> {
            try {
                return action.perform();
            } catch (IOException | UncheckedIOException | DatabaseException e) {
                throw new RefusedException(Failures.describe(e), e);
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
