package org.harrow.engine.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Progress;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.SeedSink;
import org.harrow.engine.chain.ChainHost;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Offer;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.GeneratedJobFile;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.LaunchOverrides;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.links.LinkBacklog;
import org.harrow.engine.report.ProgressLog;
import org.harrow.engine.report.QualityReview;
import org.harrow.engine.report.Reports;
import org.harrow.engine.report.Timestamps;
import org.harrow.engine.seeds.ActionDirectory;
import org.harrow.engine.seeds.SeedIntake;
import org.harrow.engine.seeds.SeedLoader;
import org.harrow.engine.seeds.SeedWithdrawal;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.DurableFiles;
import org.jspecify.annotations.Nullable;

/**
 * One run of a launch, from opening its state to closing it: puts the parts together, and takes them apart in the order
 * that leaves every file whole. For engine threads.
 */
public final class CrawlRun implements ChainHost, AutoCloseable {
    private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);
    private static final Duration BACKLOG_INTERVAL = Duration.ofMillis(20);

    final RunSetup setup;
    final CrawlParts parts;
    final ChainKeeper keeper;
    final Controller controller;
    final SeedIntake intake;
    final Sharing sharing;
    /** Held while the configuration is read, changed and saved. */
    final Object reconfiguring = new Object();

    private final ReentrantReadWriteLock open = new ReentrantReadWriteLock();
    private volatile boolean closing;
    private final Path launchDirectory;
    private final Background background;
    private final SeedLoader loader;
    private final LinkBacklog backlog;
    private final ActionDirectory actions;
    private final Reports reports;
    private final ReentrantLock reporting = new ReentrantLock();
    private @Nullable ProgressLog progressLog;
    private @Nullable Housekeeper housekeeper;
    private Runnable unfollow = () -> {};
    /** A patch waits for its URIs. */
    private volatile boolean awaitsInput;

    private volatile boolean started;
    private volatile boolean seedsLoaded;
    private final AtomicInteger releases = new AtomicInteger();

    /** Takes over the state, which it closes even if it cannot be set up. */
    public static CrawlRun open(RunSetup setup, CrawlState state, Path launchDirectory) throws IOException {
        CrawlRun run = null;
        try {
            run = new CrawlRun(setup, state, launchDirectory);
            run.unfollow = setup.offers().follow(run.keeper::reconcile);
            run.keeper.reconcile();
            return run;
        } catch (IOException | RuntimeException e) {
            if (run == null) {
                state.close();
            } else {
                run.close();
            }
            throw e;
        }
    }

    private CrawlRun(RunSetup setup, CrawlState state, Path launchDirectory) throws IOException {
        this.setup = setup;
        this.launchDirectory = launchDirectory;
        this.awaitsInput = isPatch();
        this.parts = CrawlParts.open(state, launchDirectory, isPatch(), setup.listener()::alerted);
        this.controller = new Controller(parts, setup.paused(), this::stateChanged);
        this.background = new Background(controller);
        this.sharing = new Sharing(this);
        Set<Offer.Kind> kinds = switch (setup.purpose()) {
            case CRAWL -> EnumSet.allOf(Offer.Kind.class);
            case PATCH -> EnumSet.complementOf(EnumSet.of(Offer.Kind.SEED_MODULE));
            case INSPECT -> EnumSet.of(Offer.Kind.RULE, Offer.Kind.CANONICALIZER);
        };
        this.keeper =
                new ChainKeeper(this, setup.offers(), CrawlSettings.ENGINE, setup.config(), setup.serving(), kinds);
        this.intake = new SeedIntake(parts, keeper, controller::wake);
        this.loader = new SeedLoader(parts, intake, controller::fail);
        this.backlog = new LinkBacklog(state, keeper, parts.router());
        this.actions = new ActionDirectory(parts, keeper, intake, jobDirectory());
        this.reports = new Reports(
                launchDirectory.resolve("reports"), parts.tally(), parts.counters(), parts.seeds(), parts.queues());
    }

    /** Gets ready to crawl, and enters the first state. */
    public void start() throws IOException {
        if (!isPatch()) {
            sharing.checkJoined();
        }
        Files.createDirectories(jobDirectory().resolve(keeper.settings().get(ActionDirectory.DIRECTORY)));
        progressLog = new ProgressLog(launchDirectory.resolve("logs"), parts.progress());
        housekeeper = new Housekeeper(parts, keeper, controller, jobDirectory(), progressLog, this::checkpoint);
        saveConfiguration();
        parts.queues().releaseHeld(true);
        housekeeper.watchDisk();
        parts.state().commit();
        started = true;
        background.once("seed-intake", intake::run);
        background.repeat("commit", COMMIT_INTERVAL, () -> COMMIT_INTERVAL, housekeeper::tick);
        if (!isPatch()) {
            parts.router().beginLoading();
            announceSeeds(keeper.current());
            background.once("resume", () -> {
                new SeedWithdrawal(parts, keeper).retellIfNeeded();
                backlog.reopenUndecided();
                parts.router().endLoading();
            });
            background.repeat("backlog", Duration.ZERO, () -> BACKLOG_INTERVAL, this::judgeBacklog);
            Duration firstLook = keeper.settings().get(ActionDirectory.INITIAL_DELAY);
            background.repeat(
                    "actions", firstLook, () -> keeper.settings().get(ActionDirectory.INTERVAL), actions::look);
        }
        controller.update();
    }

    /** Crawls until there is a reason to end, and finishes the launch's files. Throws what kept it from doing so. */
    public Ending crawl() throws IOException {
        Housekeeper chores = requireNonNull(housekeeper);
        sharing.begin();
        new Dispatcher(
                        parts,
                        keeper,
                        controller,
                        new Visitor(parts, keeper, sharing, chores::unstored, new FetchTraffic()),
                        this::moreMayCome,
                        isPatch())
                .run();
        stopBackground();
        if (controller.failure().isPresent()) {
            throw new CompletionException(controller.failure().get());
        }
        EndReason reason = controller.reason().orElseThrow();
        CrawlState state = parts.state();
        state.exclusively(state.journal()::sealAll);
        state.commit();
        sharing.finish();
        keeper.finishLaunch(reason != EndReason.STOPPED);
        chores.logProgress();
        requireNonNull(progressLog).event("ENDED", Reports.statusLine(Optional.of(reason)));
        writeReports(Optional.of(reason));
        Map<String, String> configuration =
                Ending.asText(keeper.config().maskedValues(keeper.current().catalog()));
        Ending ending = Ending.of(reason, parts, reports, keeper.settings(), configuration, isPatch());
        // What services write as they stop is kept too.
        keeper.close();
        state.commit();
        return ending;
    }

    public Crawl control() {
        return new CrawlControl(this);
    }

    public JobState jobState() {
        return controller.update();
    }

    public String holdReason() {
        return controller.holdReason();
    }

    public Progress progress() {
        return parts.progress();
    }

    public JobConfig config() {
        return keeper.config();
    }

    public boolean isPaused() {
        return controller.isPaused();
    }

    public void setPaused(boolean paused) {
        controller.setPaused(paused);
    }

    /** Begins to end the crawl; fetches in flight get {@code patience}, or all the time that they need. */
    public void stop(Optional<Duration> patience) {
        controller.end(EndReason.STOPPED, patience);
    }

    /** Makes the next stop that of every worker, if the crawl is shared. */
    public void stopEverywhere() {
        sharing.stopEverywhere();
    }

    public String checkpoint() {
        try {
            String name = setup.folder().checkpoints().save(parts.state(), Timestamps.DIGITS_14.format(Instant.now()));
            setup.listener().logged("CHECKPOINTED " + name);
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs an operator's request, which the crawl's end waits for; refuses it once that has come. */
    public <T> T whileOpen(Supplier<T> request) {
        if (closing || !open.readLock().tryLock()) {
            throw new RefusedException("the crawl has ended");
        }
        try {
            return request.get();
        } finally {
            open.readLock().unlock();
        }
    }

    public Inspection inspection() {
        return new Inspection(parts, keeper);
    }

    @Override
    public void close() {
        unfollow.run();
        keeper.stopWaiting();
        stopBackground();
        keeper.close();
        parts.state().close();
    }

    @Override
    public String jobName() {
        String name = keeper.settings().get(CrawlSettings.NAME);
        return name.isEmpty() ? setup.folder().name() : name;
    }

    @Override
    public Path jobDirectory() {
        return setup.folder().path();
    }

    @Override
    public Path launchDirectory() {
        return launchDirectory;
    }

    @Override
    public CrawlState state() {
        return parts.state();
    }

    @Override
    public Counters counters() {
        return parts.counters();
    }

    @Override
    public SeedSink seedSink(BooleanSupplier open) {
        return intake.sink(open);
    }

    @Override
    public <T> Optional<T> enginePart(Class<T> type) {
        return Stream.concat(Stream.of(parts.router(), sharing), parts.frontier().peers().stream())
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    @Override
    public void alert(String message) {
        parts.alerts().raise(message);
    }

    @Override
    public void logFailure(String message, Throwable failure) {
        parts.alerts().logFailure(message, failure);
    }

    @Override
    public void logChange(String change) {
        setup.listener().chainChanged(change);
    }

    @Override
    public void chainsChanged(Chains chains, String hold) {
        parts.dispenser().configure(chains.settings());
        parts.router().forgetRecent();
        if (setup.purpose() == RunSetup.Purpose.INSPECT) {
            return;
        }
        setup.folder().recordServices(launchDirectory, keeper.everUsed());
        if (started && !controller.isEnding()) {
            sharing.chainsChanged();
            announceSeeds(chains);
            requireNonNull(housekeeper).resumeWriting();
            releases.incrementAndGet();
            background.once("release", () -> {
                parts.queues().releaseHeld(false);
                backlog.reopenUndecided();
                releases.decrementAndGet();
                controller.wake();
            });
        }
        controller.hold(Controller.Hold.MISSING_SERVICE, hold);
    }

    void inputComplete() {
        awaitsInput = false;
        controller.wake();
    }

    /** Keeps the overrides, and a copy of the settings in force with their secrets masked. */
    void saveConfiguration() throws IOException {
        if (!isPatch()) {
            Catalog catalog = keeper.current().catalog();
            new LaunchOverrides(launchDirectory).save(keeper.config(), catalog);
            String copy = YamlFile.dump(GeneratedJobFile.nested(keeper.config().maskedValues(catalog)));
            DurableFiles.replace(launchDirectory.resolve("job.yaml"), copy.getBytes(UTF_8));
        }
    }

    List<Crawl.Step> steps() {
        return keeper.current().services().stream()
                .map(service -> service.statistics().describe(service.offer()))
                .distinct()
                .toList();
    }

    Path writeReports(Optional<EndReason> reason) throws IOException {
        reporting.lock();
        try {
            reports.write(jobName(), reason, parts.progress(), steps());
            new QualityReview(parts.state(), parts.seeds(), launchDirectory)
                    .write(reason, setup.folder().launchBefore(launchDirectory));
            return reports.directory();
        } finally {
            reporting.unlock();
        }
    }

    private void announceSeeds(Chains chains) {
        loader.announceNew(chains, keeper.config().maskedValues(chains.catalog()));
    }

    private void judgeBacklog() {
        if (!seedsLoaded && !parts.router().isLoading()) {
            seedsLoaded = true;
            parts.state().commit();
            setup.listener().logged(parts.progress().seeds() + " seeds loaded");
            controller.wake();
        }
        if (backlog.isDue()) {
            backlog.judgePostponed(background::isRunning, controller::wake);
        }
    }

    /** Each stage hands its work to the next before it looks idle, so they are asked in that order. */
    boolean moreMayCome() {
        if (isPatch()) {
            return awaitsInput || !intake.isIdle();
        }
        return actions.hasWork()
                || releases.get() > 0
                || !seedsLoaded
                || parts.router().isLoading()
                || !intake.isIdle()
                || parts.router().postponedCount() > 0;
    }

    private void stopBackground() {
        intake.close();
        if (!closing) {
            closing = true;
            // Never unlocked: no request comes in after those that this waits for.
            open.writeLock().lock();
        }
        background.stop();
    }

    private void stateChanged(JobState state) {
        switch (state) {
            case RUNNING -> logEvent("RUNNING", "Running");
            case PAUSING, EMPTY -> logEvent("WAITING", state == JobState.EMPTY ? "Empty" : "Pausing");
            case PAUSED -> logEvent("PAUSED", "Paused");
            default -> logEvent("ENDING", Reports.statusLine(controller.reason()));
        }
        setup.listener().stateChanged(state);
    }

    private void logEvent(String what, String status) {
        requireNonNull(progressLog).event(what, status);
    }

    private boolean isPatch() {
        return setup.purpose() == RunSetup.Purpose.PATCH;
    }
}
