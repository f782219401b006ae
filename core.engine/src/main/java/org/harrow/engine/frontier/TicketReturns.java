package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Quantities;
import org.harrow.api.spi.News;

/** Takes each {@link Ticket} back, with what its outcome means for the URI and its host. For engine threads. */
public final class TicketReturns {
    private static final int MAX_DEFERRALS = 60;
    private static final int WRITE_ATTEMPTS = 3;

    private final Frontier frontier;
    private final Tickets tickets;
    private final PageBudget budget;
    private final RetryPolicy retries;
    private final Consumer<String> alerts;

    TicketReturns(Frontier frontier, Tickets tickets, PageBudget budget, RetryPolicy retries, Consumer<String> alerts) {
        this.frontier = frontier;
        this.tickets = tickets;
        this.budget = budget;
        this.retries = retries;
        this.alerts = alerts;
    }

    /** Takes the ticket back, and puts the prerequisite ahead of its URI. Does neither if the URI asks without end. */
    public boolean defer(Ticket ticket, Candidate prerequisite) {
        return frontier.change(() -> {
            Turn turn = ticket.queue.turn();
            if (++turn.deferrals > MAX_DEFERRALS) {
                return false;
            }
            turn.prerequisites.push(QueuedUri.unkeyed(prerequisite, ticket.uri().seedId()));
            tickets.takeBack(ticket);
            tickets.release(ticket.queue, 0);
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
            tickets.takeBack(ticket);
            while (queue.health.banned && !queue.turn().forbidden.isEmpty()) {
                QueuedUri refused = queue.turn().forbidden.removeFirst();
                frontier.enqueue(refused.with(refused.candidate().with(Attribute.FORCE_FETCH, true)));
            }
            queue.waitsFor = "another attempt, since " + RetryPolicy.fault(visit);
            switch (next) {
                case RetryPolicy.Again(long wait, Optional<QueuedUri> probe) -> {
                    probe.ifPresent(this::sendProbe);
                    tickets.release(queue, now + wait);
                }
                case RetryPolicy.Later(long wait, boolean park) -> {
                    frontier.entries.remove(queue, ticket.entry);
                    Candidate tried = ticket.uri().candidate().with(QueuedUri.EARLIER_ATTEMPTS, ticket.attempts());
                    frontier.enqueue(ticket.uri().with(tried));
                    if (park) {
                        park(queue, visit);
                    } else {
                        tickets.release(queue, now + wait);
                    }
                }
                case RetryPolicy.Park _ -> park(queue, visit);
                case RetryPolicy.Discard _, RetryPolicy.Done _ -> {
                    queue.turn().prerequisites.remove(ticket.uri());
                    tickets.release(queue, 0);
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
            tickets.takeBack(ticket);
            tickets.release(queue, 0);
        });
    }

    /** The URI was not visited to the end, and keeps its place. */
    public void giveBack(Ticket ticket) {
        frontier.change(() -> {
            tickets.takeBack(ticket);
            tickets.release(ticket.queue, 0);
        });
    }

    /** The URI could not be stored. After a few attempts it is set aside, so that it does not block its host. */
    public void unstored(Ticket ticket) {
        frontier.change(() -> {
            if (!ticket.isPrerequisite() && ++ticket.queue.turn().attempts >= WRITE_ATTEMPTS) {
                tickets.shelve(ticket, frontier.unstored);
            } else {
                tickets.takeBack(ticket);
                tickets.release(
                        ticket.queue,
                        frontier.now()
                                + tickets.settings.get(FrontierSettings.BACKOFF).toMillis());
            }
        });
    }

    /** The host's gap starts anew, since the browser has made requests too. */
    public void renderingEnds(Ticket ticket, Visit visit) {
        frontier.change(() -> {
            tickets.rendering--;
            HostQueue queue = ticket.queue;
            queue.notBefore = Math.max(queue.notBefore, frontier.now() + Politeness.gap(visit, queue.health));
        });
    }

    private void park(HostQueue queue, Visit visit) {
        if (queue.size == 0) {
            // Only a probe was under way, so there is nothing to come back for.
            queue.turn().prerequisites.clear();
            tickets.release(queue, 0);
            return;
        }
        List<Duration> waits = FrontierSettings.parks(tickets.settings);
        int parks = queue.health.parks + 1;
        frontier.setParks(queue, parks);
        String cause = RetryPolicy.fault(visit);
        if (parks > waits.size()) {
            alerts.accept(queue.host + " stays parked with " + queue.size + " queued: " + cause);
            tickets.hold(queue, "the crawl to be run again; parked since " + cause);
            return;
        }
        Duration wait = waits.get(parks - 1);
        alerts.accept(queue.host + " is parked for " + Quantities.formatDuration(wait) + " with " + queue.size
                + " queued: " + cause);
        queue.waitsFor = "another attempt; parked since " + cause;
        queue.notBefore = Math.max(queue.notBefore, frontier.now() + wait.toMillis());
        frontier.rota.leave(queue, queue.notBefore);
    }

    private void sendProbe(QueuedUri probe) {
        HostQueue queue = frontier.queues.edit(probe.url());
        // A host that a limit holds back is as good a witness as one that has nothing left.
        boolean resting = queue.scheduledAt == HostQueue.UNSCHEDULED || queue.scheduledAt == HostQueue.HELD;
        if (queue.turn == null && resting && !queue.paused && queue.health.parks == 0) {
            frontier.queues.activate(queue);
            queue.turn().prerequisites.add(probe);
            frontier.rota.release(queue, frontier.now());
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
        return gap.compareTo(FrontierSettings.longestGap(tickets.settings)) > 0 ? gap : Duration.ZERO;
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
