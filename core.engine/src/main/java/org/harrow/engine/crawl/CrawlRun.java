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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Progress;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Offer;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.GeneratedJobFile;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.LaunchOverrides;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.frontier.Purpose;
import org.harrow.engine.links.LinkBacklog;
import org.harrow.engine.report.ProgressLog;
import org.harrow.engine.report.Reports;
import org.harrow.engine.report.Timestamps;
import org.harrow.engine.seeds.ActionDirectory;
import org.harrow.engine.seeds.SeedIntake;
import org.harrow.engine.seeds.SeedLoader;
import org.harrow.engine.seeds.SeedWithdrawal;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.DurableFiles;
import org.jspecify.annotations.Nullable;

/**
 * One run of a launch, from opening its state to closing it: puts the parts together, and takes them apart in the order
 * that leaves every file whole. For engine threads.
 */
public final class CrawlRun implements AutoCloseable {
    /** How long a crawl that ends by itself, or in a shutdown, waits for a slow fetch. */
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);
    private static final Duration BACKLOG_INTERVAL = Duration.ofMillis(20);

    final RunSetup setup;
    final CrawlParts parts;
    final ChainKeeper keeper;
    final Controller controller;
    final SeedIntake intake;
    final Sharing sharing;
    final RunReports reports;
    /** Held while the configuration is read, changed and saved. */
    final Object reconfiguring = new Object();

    private final RequestGate requests = new RequestGate();
    private final Path launchDirectory;
    private final Background background;
    private final SeedLoader loader;
    private final LinkBacklog backlog;
    private final ActionDirectory actions;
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
        this.parts = CrawlParts.open(state, launchDirectory, setup.purpose(), setup.listener()::alerted);
        this.controller = new Controller(parts, setup.paused(), this::stateChanged);
        this.background = new Background(controller);
        this.sharing = new Sharing(this);
        Set<Offer.Kind> kinds = switch (setup.purpose()) {
            case CRAWL -> EnumSet.allOf(Offer.Kind.class);
            case PATCH -> EnumSet.complementOf(EnumSet.of(Offer.Kind.SEED_MODULE));
            case INSPECT -> EnumSet.of(Offer.Kind.RULE, Offer.Kind.CANONICALIZER);
        };
        RunHost host = new RunHost(this, launchDirectory);
        this.keeper =
                new ChainKeeper(host, setup.offers(), CrawlSettings.ENGINE, setup.config(), setup.serving(), kinds);
        this.intake = new SeedIntake(parts, keeper, controller::wake);
        this.loader = new SeedLoader(parts, intake, controller::fail);
        this.backlog = new LinkBacklog(state, keeper, parts.router());
        this.actions = new ActionDirectory(parts, keeper, intake, jobDirectory());
        this.reports = new RunReports(parts, keeper, host, setup.folder());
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
        background.repeat("log-index", COMMIT_INTERVAL, () -> COMMIT_INTERVAL, parts.logs()::index);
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
        Ending ending = reports.conclude(reason, isPatch());
        // What services write as they stop is kept too.
        keeper.close();
        state.commit();
        if (CrawlSettings.lackOfRoom(keeper.settings(), jobDirectory()).isEmpty()) {
            parts.frontier().prepareForRest();
            state.commit();
        }
        parts.logs().index();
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

    /** The timer and the operator take turns. */
    public synchronized String checkpoint() {
        try {
            String name = setup.folder().checkpoints().save(parts.state(), Timestamps.DIGITS_14.format(Instant.now()));
            setup.listener().logged("CHECKPOINTED " + name);
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public RequestGate requests() {
        return requests;
    }

    /** Keeps the stack trace of a failure in the launch's logs. */
    public void logFailure(String message, Throwable failure) {
        parts.alerts().logFailure(message, failure);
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

    void chainsChanged(Chains chains, String hold) {
        parts.dispenser().configure(chains.settings());
        parts.router().forgetRecent();
        if (setup.purpose() == Purpose.INSPECT) {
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

    Optional<Seed> seed(WebUrl url) {
        Chains chains = keeper.current();
        long id = parts.frontier().seedId(chains.seenKey(url, chains.settingsFor(Candidate.of(Seed.of(url, "")))));
        return id == 0 ? Optional.empty() : Optional.of(parts.seeds().seed(id));
    }

    /** Lets a patch end once its queues are empty. */
    public void inputComplete() {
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

    Path jobDirectory() {
        return setup.folder().path();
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
        requests.close();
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
        return setup.purpose() == Purpose.PATCH;
    }
}
