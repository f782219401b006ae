package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.News;

/**
 * Hands out the frontier's URIs, one at a time for each host and only when politeness and the limits allow, and takes
 * them back. Each {@link Ticket} must come back exactly once. For engine threads.
 */
public final class Dispenser {
    private static final int MAX_DEFERRALS = 60;
    private static final int WRITE_ATTEMPTS = 3;

    /** Each page that waits for a browser holds its response. */
    private static final int MAX_RENDERING_ASIDE = 1024;

    private static final long SHORT_WAIT_MILLIS = 20;
    private static final long OUTAGE_PROBE_MILLIS = 500;

    private final Frontier frontier;
    private final Consumer<String> alerts;
    private final Rota rota;
    private final PageBudget budget;
    private final NetworkWatch network = new NetworkWatch();
    private final RetryPolicy retries = new RetryPolicy(network);
    private final BitSet workers = new BitSet();
    /** Held queues that the crawl waits for, since the operator means to resume them. */
    private final Set<String> pausedWithWork = new HashSet<>();

    private Settings settings = Settings.of(Map.of());
    private long nextOutageProbe;
    private volatile int inFlight;
    private int rendering;

    public Dispenser(Frontier frontier, Consumer<String> alerts) {
        this.frontier = frontier;
        this.alerts = alerts;
        this.rota = frontier.rota;
        this.budget = new PageBudget(frontier.counts, frontier.seeds);
    }

    public void configure(Settings changed) {
        frontier.change(() -> {
            settings = changed;
            budget.setLimit(frontier.patch ? 0 : changed.get(FrontierSettings.MAX_PAGES));
            rota.setCapacity(changed.get(FrontierSettings.ACTIVE_HOSTS));
            rota.roomChanged();
        });
    }

    /** Lowers the page limit to what the other workers of a shared crawl leave of it. */
    public void allowPages(long pages) {
        frontier.change(() -> {
            budget.setAllowance(pages);
            rota.roomChanged();
        });
    }

    /** A URI that may be visited now. */
    public Optional<Ticket> poll() {
        return frontier.change(() -> {
            long now = frontier.now();
            if (isFull() || (network.isDown() && now < nextOutageProbe)) {
                return Optional.empty();
            }
            // Holding a million queues must not be one atomic section.
            for (int looked = 0; looked < 1000; looked++) {
                HostQueue queue = rota.next(now);
                Optional<Ticket> ticket = queue == null ? Optional.empty() : take(queue, now);
                if (queue == null || ticket.isPresent()) {
                    return ticket;
                }
            }
            return Optional.empty();
        });
    }

    /** How long {@link #poll} can have nothing, unless a URI is added or comes back. */
    public long idleMillis() {
        return frontier.read(() -> {
            long wake = Math.max(rota.nextWake(), network.isDown() ? nextOutageProbe : 0);
            return isFull() ? Long.MAX_VALUE : Math.max(0, wake - frontier.now());
        });
    }

    /** Checks the URI against its host's and its seed's budgets. If the answer is no, the ticket has been taken back. */
    public boolean admit(Ticket ticket, Settings own) {
        long hostBudget = own.get(FrontierSettings.PAGES_PER_HOST);
        long seedBudget = own.get(FrontierSettings.PAGES_PER_SEED);
        if (!ticket.holdsPageSlot || frontier.patch || hostBudget + seedBudget == 0) {
            return true;
        }
        return frontier.change(() -> {
            HostQueue queue = ticket.queue;
            if (hostBudget > 0 && queue.totals.get(HostTotals.Figure.PAGES) >= hostBudget) {
                takeBack(ticket);
                queue.turn().entryLeft();
                // An embed may have arrived since the ticket was handed out.
                if (frontier.entries
                        .next(queue)
                        .filter(next -> next.position() < ticket.entry.position())
                        .isPresent()) {
                    release(queue, 0);
                } else {
                    hold(queue, "its budget is spent (limits.pages-per-host)");
                }
                return false;
            }
            PageBudget.Room room = budget.takeSeedSlot(ticket, seedBudget);
            if (room == PageBudget.Room.SPENT) {
                var _ = frontier.seeds.update(
                        ticket.uri().seedId(), seed -> seed.add(SeedOutcome.Figure.OVER_BUDGET, 1));
                shelve(ticket, frontier.overBudget);
            } else if (room == PageBudget.Room.UNCERTAIN) {
                takeBack(ticket);
                release(queue, frontier.now() + SHORT_WAIT_MILLIS);
            }
            return room == PageBudget.Room.FREE;
        });
    }

    /** Takes the ticket back, and puts the prerequisite ahead of its URI. Does neither if the URI asks without end. */
    public boolean defer(Ticket ticket, Candidate prerequisite) {
        return frontier.change(() -> {
            Turn turn = ticket.queue.turn();
            if (++turn.deferrals > MAX_DEFERRALS) {
                return false;
            }
            turn.prerequisites.push(QueuedUri.unkeyed(prerequisite, ticket.uri().seedId()));
            takeBack(ticket);
            release(ticket.queue, 0);
            return true;
        });
    }

    /** Judges an attempt. If it is to be repeated, takes the ticket back and returns true. */
    public boolean retry(Ticket ticket, Visit visit) {
        return frontier.change(() -> {
            long now = frontier.now();
            HostQueue queue = ticket.queue;
            RetryPolicy.Next next = retries.judge(ticket, visit, now);
            queue.notBefore = Math.max(queue.notBefore, now + Politeness.gap(visit, queue.health));
            if (next instanceof RetryPolicy.Done) {
                return false;
            }
            tellRest(ticket, visit);
            takeBack(ticket);
            while (queue.health.banned && !queue.turn().forbidden.isEmpty()) {
                QueuedUri refused = queue.turn().forbidden.removeFirst();
                frontier.enqueue(refused.with(refused.candidate().with(Attribute.FORCE_FETCH, true)));
            }
            queue.waitsFor = "another attempt, since " + RetryPolicy.fault(visit);
            switch (next) {
                case RetryPolicy.Again(long wait, Optional<QueuedUri> probe) -> {
                    probe.ifPresent(this::sendProbe);
                    release(queue, now + wait);
                }
                case RetryPolicy.Later(long wait, boolean park) -> {
                    frontier.entries.remove(queue, ticket.entry);
                    Candidate tried = ticket.uri().candidate().with(QueuedUri.EARLIER_ATTEMPTS, ticket.attempts());
                    frontier.enqueue(ticket.uri().with(tried));
                    if (park) {
                        park(queue, visit);
                    } else {
                        release(queue, now + wait);
                    }
                }
                case RetryPolicy.Park _ -> park(queue, visit);
                case RetryPolicy.Discard _, RetryPolicy.Done _ -> {
                    queue.turn().prerequisites.remove(ticket.uri());
                    release(queue, 0);
                }
            }
            return true;
        });
    }

    /** The URI is done. Call it in the atomic section that stores it; {@code count} adds to its host's totals. */
    public void done(Ticket ticket, Visit visit, Consumer<HostTotals> count) {
        frontier.change(() -> {
            HostQueue queue = ticket.queue;
            QueuedUri uri = ticket.uri();
            count.accept(queue.totals);
            if (ticket.isPrerequisite()) {
                queue.turn().prerequisites.remove(uri);
                queue.turn().prerequisiteAttempts = 0;
                tellRest(ticket, visit);
                // robots.txt may be linked too.
                if (uri.url().isHttp() && visit.capture().isPresent() && !frontier.hasSeen(uri.seenKey())) {
                    frontier.markDone(uri.seenKey());
                }
            } else {
                frontier.entries.remove(queue, ticket.entry);
                settle(ticket, visit);
                if (isPage(visit)) {
                    budget.captured(ticket);
                }
                if (visit.capture().isPresent() || queue.size == 0) {
                    frontier.setParks(queue, 0);
                }
            }
            queue.waitsFor = "";
            takeBack(ticket);
            release(queue, 0);
        });
    }

    /** A page that is rendered or waits for a browser leaves its share of the concurrency to other hosts. */
    public void renderingBegins() {
        var _ = frontier.read(() -> ++rendering);
    }

    /** The host's gap starts anew, since the browser has made requests too. */
    public void renderingEnds(Ticket ticket, Visit visit) {
        frontier.change(() -> {
            rendering--;
            HostQueue queue = ticket.queue;
            queue.notBefore = Math.max(queue.notBefore, frontier.now() + Politeness.gap(visit, queue.health));
        });
    }

    /** The URI was not visited to the end, and keeps its place. */
    public void giveBack(Ticket ticket) {
        frontier.change(() -> {
            takeBack(ticket);
            release(ticket.queue, 0);
        });
    }

    /** The URI could not be stored. After a few attempts it is set aside, so that it does not block its host. */
    public void unstored(Ticket ticket) {
        frontier.change(() -> {
            if (!ticket.isPrerequisite() && ++ticket.queue.turn().attempts >= WRITE_ATTEMPTS) {
                shelve(ticket, frontier.unstored);
            } else {
                takeBack(ticket);
                release(
                        ticket.queue,
                        frontier.now() + settings.get(FrontierSettings.BACKOFF).toMillis());
            }
        });
    }

    public int inFlight() {
        return inFlight;
    }

    public boolean isNetworkDown() {
        return frontier.read(network::isDown);
    }

    /** Whether the page limit is reached and every embed has been fetched. */
    public boolean isAtPageLimit() {
        return frontier.read(() -> budget.roomInCrawl() == PageBudget.Room.SPENT
                && inFlight == 0
                && (frontier.counts.embeds == 0 || rota.isIdle()));
    }

    /** Whether nothing more can be handed out until the operator does something, a paused host aside. */
    public boolean isExhausted() {
        return frontier.read(() -> rota.isIdle() && pausedWithWork.isEmpty());
    }

    void resumed(HostQueue queue) {
        pausedWithWork.remove(queue.key);
    }

    private boolean isFull() {
        return inFlight - Math.min(rendering, MAX_RENDERING_ASIDE) >= settings.get(FrontierSettings.CONCURRENCY);
    }

    private Optional<Ticket> take(HostQueue queue, long now) {
        frontier.queues.changed(queue);
        Turn turn = queue.turn();
        if (frontier.peers().isPresent() && !frontier.peers().get().owns(queue.key)) {
            holdForeign(queue);
            return Optional.empty();
        } else if (queue.paused && queue.size > 0) {
            pausedWithWork.add(queue.key);
            hold(queue, "the operator, who paused it");
            return Optional.empty();
        } else if (queue.health.parks > FrontierSettings.parks(settings).size()) {
            hold(queue, queue.waitsFor);
            return Optional.empty();
        } else if (!turn.prerequisites.isEmpty()) {
            return issue(queue, new QueueEntries.Entry(Turn.NONE, turn.prerequisites.getFirst()), Optional.empty());
        }
        Optional<QueueEntries.Entry> next = frontier.entries.next(queue);
        if (next.isEmpty()) {
            release(queue, 0);
            return Optional.empty();
        }
        QueueEntries.Entry entry = next.get();
        boolean limited = PageBudget.binds(entry.uri().candidate().role());
        if (frontier.patch && !QueueEntries.isPatch(entry.position())) {
            hold(queue, "the patch to end");
        } else if (frontier.isSuperseded(entry.uri())) {
            frontier.entries.remove(queue, entry);
            frontier.counts.superseded = Math.max(0, frontier.counts.superseded - 1);
            release(queue, 0);
        } else if (limited && budget.roomInCrawl() == PageBudget.Room.SPENT) {
            holdAtPage(queue, "a higher limits.max-pages");
        } else if (limited && budget.roomInCrawl() == PageBudget.Room.UNCERTAIN) {
            turn.entryLeft();
            rota.waitForRoom(queue);
        } else {
            turn.current = entry.position();
            Optional<Ticket> ticket = issue(queue, entry, foregone(queue, entry.uri(), now));
            ticket.filter(_ -> limited).ifPresent(budget::takeCrawlSlot);
            return ticket;
        }
        return Optional.empty();
    }

    /** An entry that is being tried again may stand before embeds that have arrived since. */
    private void holdAtPage(HostQueue queue, String reason) {
        if (queue.turn().current == Turn.NONE) {
            hold(queue, reason);
        } else {
            queue.turn().entryLeft();
            release(queue, 0);
        }
    }

    private Optional<Outcome.Missed> foregone(HostQueue queue, QueuedUri uri, long now) {
        long misses = settings.get(FrontierSettings.MAX_GUESS_MISSES);
        if (uri.candidate().role() == Role.GUESS && queue.health.guessMisses >= misses) {
            String reason = "a guessed link, and the host answered " + misses + " guesses in a row with 404";
            return Optional.of(new Outcome.Missed(Status.BLOCKED_BY_PROCESSOR, reason, false));
        }
        // A patch is the operator's request to try again.
        boolean forgiven = frontier.patch && queue.health.wasGivenUpBefore(frontier.openedAt);
        return forgiven ? Optional.empty() : queue.health.givenUp(uri.url(), now);
    }

    private Optional<Ticket> issue(HostQueue queue, QueueEntries.Entry entry, Optional<Outcome.Missed> foregone) {
        Turn turn = queue.turn();
        Ticket ticket = new Ticket(queue, entry, workers.nextClearBit(1), foregone);
        ticket.attempts += ticket.isPrerequisite() ? turn.prerequisiteAttempts : turn.attempts;
        workers.set(ticket.worker());
        inFlight = workers.cardinality();
        turn.busy = true;
        turn.visited = entry.position();
        turn.handedOut++;
        nextOutageProbe = frontier.now() + OUTAGE_PROBE_MILLIS;
        return Optional.of(ticket);
    }

    private void takeBack(Ticket ticket) {
        workers.clear(ticket.worker());
        inFlight = workers.cardinality();
        ticket.queue.turn().busy = false;
        frontier.queues.changed(ticket.queue);
        budget.giveBackSlots(ticket);
        // The last ticket wakes all, since the queue that was woken for a slot may have had no use for it.
        if (inFlight == 0 || budget.roomInCrawl() == PageBudget.Room.SPENT) {
            rota.roomChanged();
        } else if (budget.roomInCrawl() == PageBudget.Room.FREE) {
            rota.roomForOne();
        }
    }

    private void release(HostQueue queue, long notBefore) {
        queue.notBefore = Math.max(queue.notBefore, notBefore);
        if (queue.size == 0) {
            frontier.setParks(queue, 0);
        }
        rota.release(queue, frontier.now());
    }

    private void hold(HostQueue queue, String reason) {
        queue.waitsFor = reason;
        rota.leave(queue, HostQueue.HELD);
    }

    /** The host is another worker's. An empty queue is not held, since nothing would release it. */
    private void holdForeign(HostQueue queue) {
        frontier.setParks(queue, 0);
        if (queue.size == 0) {
            rota.leave(queue, HostQueue.UNSCHEDULED);
        } else {
            hold(queue, "this worker to take the host over");
        }
    }

    private void shelve(Ticket ticket, Shelf shelf) {
        frontier.entries.remove(ticket.queue, ticket.entry);
        shelf.add(ticket.uri());
        takeBack(ticket);
        release(ticket.queue, 0);
    }

    private void park(HostQueue queue, Visit visit) {
        if (queue.size == 0) {
            // Only a probe was under way, so there is nothing to come back for.
            queue.turn().prerequisites.clear();
            release(queue, 0);
            return;
        }
        List<Duration> waits = FrontierSettings.parks(settings);
        int parks = queue.health.parks + 1;
        frontier.setParks(queue, parks);
        String cause = RetryPolicy.fault(visit);
        if (parks > waits.size()) {
            alerts.accept(queue.host + " stays parked with " + queue.size + " queued: " + cause);
            hold(queue, "the crawl to be run again; parked since " + cause);
            return;
        }
        Duration wait = waits.get(parks - 1);
        alerts.accept(queue.host + " is parked for " + Quantities.formatDuration(wait) + " with " + queue.size
                + " queued: " + cause);
        queue.waitsFor = "another attempt; parked since " + cause;
        queue.notBefore = Math.max(queue.notBefore, frontier.now() + wait.toMillis());
        rota.leave(queue, queue.notBefore);
    }

    private void sendProbe(QueuedUri probe) {
        HostQueue queue = frontier.queues.edit(probe.url());
        // A host that a limit holds back is as good a witness as one that has nothing left.
        boolean resting = queue.scheduledAt == HostQueue.UNSCHEDULED || queue.scheduledAt == HostQueue.HELD;
        if (queue.turn == null && resting && !queue.paused && queue.health.parks == 0) {
            frontier.queues.activate(queue);
            queue.turn().prerequisites.add(probe);
            rota.release(queue, frontier.now());
        } else if (queue.turn != null && queue.turn.prerequisites.isEmpty()) {
            queue.turn.prerequisites.add(probe);
        }
    }

    /** A URL that was turned away untried may yet be found as a real link, or be allowed. */
    private void settle(Ticket ticket, Visit visit) {
        QueuedUri uri = ticket.uri();
        boolean turnedAway = visit.status() == Status.OUT_OF_SCOPE
                || (visit.status() == Status.BLOCKED_BY_PROCESSOR
                        && uri.candidate().role() == Role.GUESS);
        if (!turnedAway) {
            frontier.markDone(uri.seenKey());
            frontier.peers()
                    .ifPresent(peers -> peers.tell(List.of(new News.Done(
                            uri.candidate(), visit.capture().isPresent(), isPage(visit), gap(ticket, visit)))));
        } else if (frontier.seen.get(uri.seenKey()).claim() == SeenSet.claimOf(uri.candidate())) {
            frontier.seen.forget(uri.seenKey());
        }
    }

    private void tellRest(Ticket ticket, Visit visit) {
        frontier.peers()
                .filter(_ -> gap(ticket, visit).isPositive())
                .ifPresent(peers -> peers.tell(List.of(new News.Rest(visit.url(), gap(ticket, visit)))));
    }

    /** Whoever takes a host over waits the longest usual gap anyway, so only a longer one is news. */
    private Duration gap(Ticket ticket, Visit visit) {
        Duration gap = Duration.ofMillis(Politeness.gap(visit, ticket.queue.health));
        return gap.compareTo(FrontierSettings.longestGap(settings)) > 0 ? gap : Duration.ZERO;
    }

    private static boolean isPage(Visit visit) {
        Capture capture = visit.capture()
                .filter(got -> got.isSuccess() || got.status() == 304)
                .orElse(null);
        Role role = visit.candidate().role();
        return capture != null
                && (role == Role.PAGE
                        || (role == Role.GUESS && capture.mediaType().contains("html")));
    }
}
