package org.harrow.engine.frontier;

import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.settings.Settings;

/** The tickets that are out, and the ways in which a queue goes back to the {@link Rota}. Guarded by the frontier's lock. */
final class Tickets {
    /** Each page that waits for a browser holds its response. */
    private static final int MAX_RENDERING_ASIDE = 1024;

    private final Frontier frontier;
    private final Rota rota;
    private final PageBudget budget;
    private final BitSet workers = new BitSet();

    Settings settings = Settings.of(Map.of());
    /** May be read without the lock. */
    volatile int inFlight;

    int rendering;

    Tickets(Frontier frontier, PageBudget budget) {
        this.frontier = frontier;
        this.rota = frontier.rota;
        this.budget = budget;
    }

    boolean isFull() {
        return inFlight - Math.min(rendering, MAX_RENDERING_ASIDE) >= settings.get(FrontierSettings.CONCURRENCY);
    }

    Optional<Ticket> issue(HostQueue queue, QueueEntries.Entry entry, Optional<Outcome.Missed> foregone) {
        Turn turn = queue.turn();
        Ticket ticket = new Ticket(queue, entry, workers.nextClearBit(1), foregone);
        ticket.attempts += ticket.isPrerequisite() ? turn.prerequisiteAttempts : turn.attempts;
        workers.set(ticket.worker());
        inFlight = workers.cardinality();
        turn.busy = true;
        turn.visited = entry.position();
        turn.handedOut++;
        return Optional.of(ticket);
    }

    void takeBack(Ticket ticket) {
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

    void release(HostQueue queue, long notBefore) {
        queue.notBefore = Math.max(queue.notBefore, notBefore);
        if (queue.size == 0) {
            frontier.setParks(queue, 0);
        }
        rota.release(queue, frontier.now());
    }

    void hold(HostQueue queue, String reason) {
        queue.waitsFor = reason;
        rota.leave(queue, HostQueue.HELD);
    }

    void shelve(Ticket ticket, Shelf shelf) {
        frontier.entries.remove(ticket.queue, ticket.entry);
        shelf.add(ticket.uri());
        takeBack(ticket);
        release(ticket.queue, 0);
    }
}
