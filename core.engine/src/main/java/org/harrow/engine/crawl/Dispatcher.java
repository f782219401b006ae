package org.harrow.engine.crawl;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.harrow.api.control.EndReason;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.Peers;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.frontier.Dispenser;
import org.harrow.engine.frontier.Ticket;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.EngineThreads;

/** The crawl's main loop: starts a visit for each ticket, and sees when the crawl is over. For one engine thread. */
final class Dispatcher {
    private static final long MAX_WAIT_MILLIS = 100;

    /** Seeds load far slower beside visits, and every link that is found meanwhile is put aside on disk. */
    private static final Duration SEEDS_HEAD_START = Duration.ofSeconds(2);

    private static final long HEAD_START_WAIT_MILLIS = 5;

    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final Controller controller;
    private final Visitor visitor;
    private final BooleanSupplier moreMayCome;
    private final boolean patch;
    private final AtomicInteger visits = new AtomicInteger();
    private final long headStartEnd = System.nanoTime() + SEEDS_HEAD_START.toNanos();

    /** {@code moreMayCome} says whether seeds or links are on their way to the frontier. */
    Dispatcher(
            CrawlParts parts,
            ChainKeeper keeper,
            Controller controller,
            Visitor visitor,
            BooleanSupplier moreMayCome,
            boolean patch) {
        this.parts = parts;
        this.keeper = keeper;
        this.controller = controller;
        this.visitor = visitor;
        this.moreMayCome = moreMayCome;
        this.patch = patch;
    }

    /** Returns when the crawl has a reason to end, and no visit is under way. */
    void run() {
        EngineThreads.startVirtual("harrow-tick", this::tick);
        try {
            while (!controller.isEnding()) {
                dispatchOrWait();
            }
        } catch (RuntimeException | Error e) {
            controller.fail(e);
        }
        keeper.stopWaiting();
        // A step that ignores being cut short is left behind; its URI is still in its queue.
        while (visits.get() > 0 && controller.sinceCut().compareTo(CrawlRun.PATIENCE) < 0) {
            if (!controller.sinceCut().isNegative()) {
                keeper.cancelFetches();
            }
            keeper.cancelRenderings();
            controller.await(MAX_WAIT_MILLIS);
        }
    }

    private void dispatchOrWait() {
        Dispenser dispenser = parts.dispenser();
        controller.update();
        Settings settings = keeper.settings();
        if (!patch) {
            Duration elapsed = Duration.ofMillis(parts.tally().get(Tally.Total.ELAPSED_MILLIS));
            CrawlSettings.reachedLimit(settings, parts.tally().get(Tally.Total.BYTES), elapsed)
                    .ifPresent(limit -> controller.end(limit, Optional.of(CrawlRun.PATIENCE)));
        }
        if (!controller.mayDispatch()) {
            keeper.cancelRenderings();
            controller.awaitWake();
            return;
        }
        if (parts.router().isLoading() && System.nanoTime() - headStartEnd < 0) {
            controller.await(HEAD_START_WAIT_MILLIS);
            return;
        }
        Optional<Peers> peers = parts.frontier().peers();
        if (peers.isPresent() && !peers.get().mayFetch()) {
            controller.awaitWake();
            return;
        }
        Optional<Ticket> ticket = dispenser.poll();
        if (ticket.isPresent()) {
            controller.setEmpty(false);
            start(ticket.get());
            return;
        }
        controller.hold(
                Controller.Hold.NETWORK,
                dispenser.isNetworkDown() ? "many hosts fail together, so the network seems to be down" : "");
        // In this order, since what is on its way moves on to the frontier, never back.
        if (peers.isEmpty()
                && visits.get() == 0
                && (dispenser.isAtPageLimit() || dispenser.isExhausted())
                && !moreMayCome.getAsBoolean()) {
            if (dispenser.isAtPageLimit()) {
                controller.end(EndReason.PAGE_LIMIT, Optional.empty());
            } else if (dispenser.isExhausted() && settings.get(CrawlSettings.WAIT_FOR_SEEDS) && !patch) {
                controller.setEmpty(true);
            } else if (dispenser.isExhausted()) {
                controller.end(EndReason.EXHAUSTED, Optional.empty());
            }
        }
        parts.state().commitIfLarge();
        long idleMillis = dispenser.idleMillis();
        if (idleMillis < MAX_WAIT_MILLIS) {
            controller.await(idleMillis);
        } else {
            controller.awaitWake();
        }
    }

    /** Spares the loop a timer for each of its waits, which nearly always end long before their time. */
    private void tick() {
        while (!controller.isEnding()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(MAX_WAIT_MILLIS));
            controller.wake();
        }
    }

    private void start(Ticket ticket) {
        visits.incrementAndGet();
        EngineThreads.startVirtual("harrow-visit", () -> {
            try {
                visitor.visit(ticket);
            } catch (RuntimeException | Error e) {
                controller.fail(e);
            } finally {
                visits.decrementAndGet();
                controller.wake();
            }
        });
    }
}
