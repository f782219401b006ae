package org.harrow.engine.frontier;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.settings.Settings;

/**
 * Hands out the frontier's URIs, one at a time for each host and only when politeness and the limits allow. Each
 * {@link Ticket} must come back exactly once, through {@link #returns}. For engine threads.
 */
public final class Dispenser {
    private static final long SHORT_WAIT_MILLIS = 20;
    private static final long OUTAGE_PROBE_MILLIS = 500;

    private final Frontier frontier;
    private final Rota rota;
    private final PageBudget budget;
    private final NetworkWatch network = new NetworkWatch();
    private final Tickets tickets;
    private final TicketReturns returns;
    /** Held queues that the crawl waits for, since the operator means to resume them. */
    private final Set<String> pausedWithWork = new HashSet<>();

    private long nextOutageProbe;

    public Dispenser(Frontier frontier, Consumer<String> alerts) {
        this.frontier = frontier;
        this.rota = frontier.rota;
        this.budget = new PageBudget(frontier.counts, frontier.seeds);
        this.tickets = new Tickets(frontier, budget);
        this.returns = new TicketReturns(frontier, tickets, budget, new RetryPolicy(network), alerts);
    }

    public TicketReturns returns() {
        return returns;
    }

    public void configure(Settings changed) {
        frontier.change(() -> {
            tickets.settings = changed;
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
            if (tickets.isFull() || (network.isDown() && now < nextOutageProbe)) {
                return Optional.empty();
            }
            // Holding a million queues must not be one atomic section.
            for (int looked = 0; looked < 1000; looked++) {
                HostQueue queue = rota.next(now);
                Optional<Ticket> ticket = queue == null ? Optional.empty() : take(queue, now);
                if (queue == null || ticket.isPresent()) {
                    ticket.ifPresent(_ -> nextOutageProbe = now + OUTAGE_PROBE_MILLIS);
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
            return tickets.isFull() ? Long.MAX_VALUE : Math.max(0, wake - frontier.now());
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
                tickets.takeBack(ticket);
                queue.turn().entryLeft();
                // An embed may have arrived since the ticket was handed out.
                if (frontier.entries
                        .next(queue)
                        .filter(next -> next.position() < ticket.entry.position())
                        .isPresent()) {
                    tickets.release(queue, 0);
                } else {
                    tickets.hold(queue, "its budget is spent (limits.pages-per-host)");
                }
                return false;
            }
            PageBudget.Room room = budget.takeSeedSlot(ticket, seedBudget);
            if (room == PageBudget.Room.SPENT) {
                var _ = frontier.seeds.update(
                        ticket.uri().seedId(), seed -> seed.add(SeedOutcome.Figure.OVER_BUDGET, 1));
                frontier.seen.setOverBudget(ticket.uri().seenKey(), true);
                tickets.shelve(ticket, frontier.overBudget);
            } else if (room == PageBudget.Room.UNCERTAIN) {
                tickets.takeBack(ticket);
                tickets.release(queue, frontier.now() + SHORT_WAIT_MILLIS);
            }
            return room == PageBudget.Room.FREE;
        });
    }

    /** A page that is rendered or waits for a browser leaves its share of the concurrency to other hosts. */
    public void renderingBegins() {
        var _ = frontier.read(() -> ++tickets.rendering);
    }

    public int inFlight() {
        return tickets.inFlight;
    }

    public boolean isNetworkDown() {
        return frontier.read(network::isDown);
    }

    /** Whether the page limit is reached and every embed has been fetched. */
    public boolean isAtPageLimit() {
        return frontier.read(() -> budget.roomInCrawl() == PageBudget.Room.SPENT
                && tickets.inFlight == 0
                && (frontier.counts.embeds == 0 || rota.isIdle()));
    }

    /** Whether nothing more can be handed out until the operator does something, a paused host aside. */
    public boolean isExhausted() {
        return frontier.read(() -> rota.isIdle() && pausedWithWork.isEmpty());
    }

    void resumed(HostQueue queue) {
        pausedWithWork.remove(queue.key);
    }

    private Optional<Ticket> take(HostQueue queue, long now) {
        frontier.queues.changed(queue);
        Turn turn = queue.turn();
        if (frontier.peers().isPresent() && !frontier.peers().get().owns(queue.key)) {
            holdForeign(queue);
            return Optional.empty();
        } else if (queue.paused && queue.size > 0) {
            pausedWithWork.add(queue.key);
            tickets.hold(queue, "the operator, who paused it");
            return Optional.empty();
        } else if (queue.health.parks > FrontierSettings.parks(tickets.settings).size()) {
            tickets.hold(queue, queue.waitsFor);
            return Optional.empty();
        } else if (!turn.prerequisites.isEmpty()) {
            return tickets.issue(
                    queue, new QueueEntries.Entry(Turn.NONE, turn.prerequisites.getFirst()), Optional.empty());
        }
        Optional<QueueEntries.Entry> next = frontier.entries.next(queue);
        if (next.isEmpty()) {
            tickets.release(queue, 0);
            return Optional.empty();
        }
        QueueEntries.Entry entry = next.get();
        boolean limited = PageBudget.binds(entry.uri().candidate().role());
        if (frontier.patch && !QueueEntries.isPatch(entry.position())) {
            tickets.hold(queue, "the patch to end");
        } else if (frontier.isSuperseded(entry.uri())) {
            frontier.entries.remove(queue, entry);
            frontier.counts.superseded = Math.max(0, frontier.counts.superseded - 1);
            tickets.release(queue, 0);
        } else if (limited && budget.roomInCrawl() == PageBudget.Room.SPENT) {
            holdAtPage(queue, "a higher limits.max-pages");
        } else if (limited && budget.roomInCrawl() == PageBudget.Room.UNCERTAIN) {
            turn.entryLeft();
            rota.waitForRoom(queue);
        } else {
            turn.current = entry.position();
            Optional<Ticket> ticket = tickets.issue(queue, entry, foregone(queue, entry.uri(), now));
            ticket.filter(_ -> limited).ifPresent(budget::takeCrawlSlot);
            return ticket;
        }
        return Optional.empty();
    }

    /** An entry that is being tried again may stand before embeds that have arrived since. */
    private void holdAtPage(HostQueue queue, String reason) {
        if (queue.turn().current == Turn.NONE) {
            tickets.hold(queue, reason);
        } else {
            queue.turn().entryLeft();
            tickets.release(queue, 0);
        }
    }

    private Optional<Outcome.Missed> foregone(HostQueue queue, QueuedUri uri, long now) {
        long misses = tickets.settings.get(FrontierSettings.MAX_GUESS_MISSES);
        if (uri.candidate().role() == Role.GUESS && queue.health.guessMisses >= misses) {
            String reason = "a guessed link, and the host answered " + misses + " guesses in a row with 404";
            return Optional.of(new Outcome.Missed(Status.BLOCKED_BY_PROCESSOR, reason, false));
        }
        // A patch is the operator's request to try again.
        boolean forgiven = frontier.patch && queue.health.wasGivenUpBefore(frontier.openedAt);
        return forgiven ? Optional.empty() : queue.health.givenUp(uri.url(), now);
    }

    /** The host is another worker's. An empty queue is not held, since nothing would release it. */
    private void holdForeign(HostQueue queue) {
        frontier.setParks(queue, 0);
        if (queue.size == 0) {
            rota.leave(queue, HostQueue.UNSCHEDULED);
        } else {
            tickets.hold(queue, "this worker to take the host over");
        }
    }
}
