package org.harrow.engine.crawl;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.CrawlShare;
import org.harrow.api.spi.News;
import org.harrow.api.spi.Peers;
import org.harrow.api.url.Surt;
import org.harrow.engine.chain.ChainPlan;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.frontier.Dispenser;
import org.harrow.engine.frontier.FrontierSettings;
import org.harrow.engine.frontier.SharedQueues;
import org.harrow.engine.frontier.Ticket;
import org.harrow.engine.state.EngineThreads;
import org.harrow.engine.state.Packer;

/** A run's {@link CrawlShare}. Calls come from any thread, and are carried out on the engine's. */
final class Sharing implements CrawlShare {
    private static final String RECORD = "shared";
    private static final Pattern SCOPE_KEYS =
            Pattern.compile("(scope|rules|canonicalize|traps)\\..*|sheets|robots\\.policy");
    private static final Duration LOOK_AGAIN = Duration.ofMillis(10);

    private final CrawlRun run;
    private final CrawlParts parts;
    private final Map<Ticket, Visit> visits = new ConcurrentHashMap<>();
    private volatile boolean stoppedEverywhere;
    private volatile boolean begun;
    private volatile boolean rejoined;

    Sharing(CrawlRun run) {
        this.run = run;
        this.parts = run.parts;
    }

    @Override
    public void join(Peers peers) {
        EngineThreads.run(() -> {
            if (!wasShared()
                    && (begun || parts.progress().seeds() + parts.progress().done() > 0)) {
                throw new RefusedException("this launch has been crawling alone; join with --new or another folder");
            }
            parts.state().remember(RECORD, new Packer().flag(true));
            parts.frontier().shareWith(peers);
            rejoined = begun;
        });
    }

    @Override
    public SortedMap<String, String> scopeSettings() {
        Catalog catalog =
                ChainPlan.catalog(CrawlSettings.ENGINE, run.setup.offers().current());
        SortedMap<String, String> chosen = new TreeMap<>();
        run.config().maskedValues(catalog).forEach((key, value) -> {
            boolean usual = catalog.find(key)
                    .filter(setting -> catalog.mask(key, setting.defaultText()).equals(value))
                    .isPresent();
            if (isScopeSetting(key) && !usual) {
                chosen.put(key, value.toString());
            }
        });
        return chosen;
    }

    @Override
    public void exclude(List<String> patterns) {
        EngineThreads.run(() -> run.keeper.excludeAlso(patterns));
    }

    @Override
    public List<String> activeHosts() {
        return EngineThreads.call(() -> new SharedQueues(parts.frontier()).activeKeys());
    }

    @Override
    public void hear(List<? extends News> news, Runnable with) {
        try {
            EngineThreads.run(() -> run.keeper.enter(chains -> {
                List<Runnable> changes = news.stream()
                        .map(piece -> run.intake.news().prepare(chains, piece))
                        .toList();
                boolean applied = parts.state().atomically(() -> {
                    if (chains.isOutdated()) {
                        return false;
                    }
                    changes.forEach(Runnable::run);
                    with.run();
                    return true;
                });
                if (!applied) {
                    throw new StragglerException();
                }
                parts.state().commitIfLarge();
            }));
        } catch (StragglerException _) {
            throw new CancellationException("the job's services are changing");
        }
        run.controller.wake();
    }

    @Override
    public void atomically(Runnable task) {
        EngineThreads.run(() -> parts.state().atomically(task));
    }

    @Override
    public boolean commit() {
        return EngineThreads.call(() -> {
            boolean judged = parts.router().postponedCount() == 0;
            parts.state().commit();
            return judged;
        });
    }

    @Override
    public void recall(Predicate<String> queueKeys, Duration patience) {
        long cutAt = System.nanoTime() + patience.toNanos();
        long giveUpAt = cutAt + CrawlRun.PATIENCE.toNanos();
        while (System.nanoTime() - giveUpAt < 0) {
            List<Visit> under = visits.entrySet().stream()
                    .filter(visit -> queueKeys.test(visit.getKey().queueKey()))
                    .map(Map.Entry::getValue)
                    .toList();
            if (under.isEmpty()) {
                return;
            } else if (System.nanoTime() - cutAt >= 0) {
                under.forEach(this::cut);
            }
            LockSupport.parkNanos(LOOK_AGAIN.toNanos());
        }
    }

    @Override
    public void forget(Predicate<String> queueKeys) {
        EngineThreads.run(() -> {
            var _ = parts.queues().drop(_ -> true, uri -> queueKeys.test(Surt.queueKey(uri.url())), false, _ -> {});
        });
    }

    @Override
    public void release() {
        EngineThreads.run(() -> parts.queues().releaseHeld(false));
        run.controller.wake();
    }

    @Override
    public void allowPages(long pages) {
        EngineThreads.run(() -> parts.dispenser().allowPages(pages));
    }

    @Override
    public void hold(String reason) {
        if (begun && !run.controller.isEnding()) {
            EngineThreads.run(() -> run.controller.hold(Controller.Hold.PEERS, reason));
        }
    }

    @Override
    public void setPaused(boolean paused) {
        EngineThreads.run(() -> run.setPaused(paused));
    }

    @Override
    public void end(EndReason reason) {
        EngineThreads.run(() -> run.controller.end(reason, Optional.of(CrawlRun.PATIENCE)));
    }

    @Override
    public void fail(Throwable cause) {
        run.controller.fail(cause);
    }

    @Override
    public Standing standing() {
        return EngineThreads.call(() -> {
            Dispenser dispenser = parts.dispenser();
            Settings settings = run.keeper.settings();
            boolean waits = settings.get(CrawlSettings.WAIT_FOR_SEEDS);
            // A visit that ends between the first two questions may have postponed its links.
            boolean idle = !run.moreMayCome()
                    && (dispenser.isAtPageLimit() || (dispenser.isExhausted() && !waits))
                    && !run.moreMayCome();
            Limits limits = new Limits(
                    settings.get(FrontierSettings.MAX_PAGES),
                    settings.get(CrawlSettings.MAX_BYTES),
                    settings.get(CrawlSettings.MAX_TIME),
                    FrontierSettings.longestGap(settings),
                    settings.get(FrontierSettings.CONCURRENCY));
            return new Standing(parts.progress(), idle, run.isPaused(), limits);
        });
    }

    /** Refuses to crawl alone what was a share of a larger crawl. */
    void checkJoined() {
        if (wasShared() && parts.frontier().peers().isEmpty()) {
            throw new RefusedException("this launch is a worker's share of a crawl; give --cluster again, or --new");
        }
    }

    /** Refuses what would give this worker another scope than the others. */
    void refuseScopeChange(String what) {
        if (parts.frontier().peers().isPresent()) {
            throw new RefusedException(
                    what + " cannot be changed on one worker, since all share one scope; 'exclude' narrows it for all");
        }
    }

    static boolean isScopeSetting(String key) {
        return SCOPE_KEYS.matcher(key).matches();
    }

    /** Follows a visit until {@link #left}, and cancels it if the host has been lost since its ticket was issued. */
    void entered(Ticket ticket, Visit visit) {
        parts.frontier().peers().ifPresent(peers -> {
            visits.put(ticket, visit);
            if (!peers.mayFetch() || !peers.owns(ticket.queueKey())) {
                visit.cancel();
            }
        });
    }

    void left(Ticket ticket) {
        visits.remove(ticket);
    }

    /** The crawl is about to dispatch. */
    void begin() {
        begun = true;
        parts.frontier().peers().ifPresent(Peers::begin);
    }

    /** Peers that have come back into a running crawl begin once the chains that hold them are in place. */
    void chainsChanged() {
        if (rejoined) {
            rejoined = false;
            begin();
        }
    }

    void stopEverywhere() {
        stoppedEverywhere = true;
    }

    void finish() {
        parts.frontier().peers().ifPresent(peers -> peers.finish(stoppedEverywhere));
    }

    /** A request that is cut short counts as one, so the host's Crawl-delay follows it. */
    private void cut(Visit visit) {
        EngineThreads.run(() -> new SharedQueues(parts.frontier()).rest(visit.url(), visit.hostDelay()));
        visit.cancel();
    }

    private boolean wasShared() {
        return parts.state().recall(RECORD).isPresent();
    }
}
