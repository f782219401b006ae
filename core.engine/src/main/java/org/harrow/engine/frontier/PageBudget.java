package org.harrow.engine.frontier;

import java.util.HashMap;
import java.util.Map;
import org.harrow.api.plugin.Role;

/**
 * Keeps page limits exact under any concurrency: a fetch that may turn out to be a page holds a slot while it is in
 * flight. Guarded by the frontier's lock.
 */
final class PageBudget {
    /** Whether a page may be fetched. */
    enum Room {
        FREE,
        /** Fetches in flight may or may not use up the rest. */
        UNCERTAIN,
        SPENT
    }

    private final FrontierCounts counts;
    private final SeedTable seeds;
    private final Map<Long, Long> inFlightBySeed = new HashMap<>();
    private long inFlight;
    private long limit;

    /** What the other workers of a shared crawl leave of the limit. */
    private long allowance = Long.MAX_VALUE;

    PageBudget(FrontierCounts counts, SeedTable seeds) {
        this.counts = counts;
        this.seeds = seeds;
    }

    /** Whether limits hold back a URI with this role. */
    static boolean binds(Role role) {
        return role != Role.EMBED && role != Role.PREREQUISITE;
    }

    void setLimit(long pages) {
        limit = pages;
    }

    void setAllowance(long pages) {
        allowance = pages;
    }

    Room roomInCrawl() {
        long most = limit == 0 ? allowance : Math.min(limit, allowance);
        return most <= 0 ? Room.SPENT : room(most, counts.pages, inFlight);
    }

    void takeCrawlSlot(Ticket ticket) {
        ticket.holdsPageSlot = true;
        inFlight++;
    }

    Room takeSeedSlot(Ticket ticket, long budget) {
        if (budget == 0) {
            return Room.FREE;
        }
        long seedId = ticket.uri().seedId();
        long pages = seeds.read(seedId, outcome -> outcome.get(SeedOutcome.Figure.PAGES));
        Room room = room(budget, pages, inFlightBySeed.getOrDefault(seedId, 0L));
        if (room == Room.FREE) {
            ticket.holdsSeedSlot = true;
            inFlightBySeed.merge(seedId, 1L, Long::sum);
        }
        return room;
    }

    void captured(Ticket ticket) {
        counts.pages++;
        ticket.queue.totals.add(HostTotals.Figure.PAGES, 1);
        var _ = seeds.update(ticket.uri().seedId(), outcome -> outcome.add(SeedOutcome.Figure.PAGES, 1));
    }

    void giveBackSlots(Ticket ticket) {
        if (ticket.holdsPageSlot) {
            inFlight--;
        }
        if (ticket.holdsSeedSlot) {
            inFlightBySeed.computeIfPresent(ticket.uri().seedId(), (_, slots) -> slots == 1 ? null : slots - 1);
        }
    }

    private static Room room(long most, long done, long pending) {
        return most == 0 || done + pending < most ? Room.FREE : done < most ? Room.UNCERTAIN : Room.SPENT;
    }
}
