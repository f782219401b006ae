package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.Surt;

/**
 * Decides what a failed attempt means: a broken URL, a host in trouble, a host that does not exist, or no network. Where
 * that is unclear it asks a host for its robots.txt, as a probe. Guarded by the frontier's lock.
 */
public final class RetryPolicy {
    static final Attribute<Boolean> PROBE = Attribute.flag("probe", Attribute.Inheritance.NONE);

    private static final int FAILED_URLS_TO_PARK = 5;
    private static final int MAX_FORBIDDEN_KEPT = 64;
    /** With time-outs, attempts on a silent host would otherwise take minutes. */
    private static final long MAX_TRYING_MILLIS = 30_000;

    private static final long OUTAGE_WAIT_MILLIS = 2000;

    /** What happens to the URI. */
    sealed interface Next {}

    /** Its outcome stands. */
    record Done() implements Next {}

    /** It is tried again after the wait, and after a probe of that URI's host if one is given. */
    record Again(long waitMillis, Optional<QueuedUri> probe) implements Next {}

    /** It goes to the back of its queue for one last attempt, and the host is parked if {@code park}. */
    record Later(long waitMillis, boolean park) implements Next {}

    /** It stays where it is, and the host is parked. */
    record Park() implements Next {}

    /** It was a probe, and has told what it could. */
    record Discard() implements Next {}

    private final NetworkWatch network;

    RetryPolicy(NetworkWatch network) {
        this.network = network;
    }

    static QueuedUri probeOf(QueuedUri uri) {
        Outlink robots = new Outlink(uri.url().resolve("/robots.txt"), Hop.PREREQUISITE, "probe").with(PROBE, true);
        return QueuedUri.unkeyed(uri.candidate().follow(robots), uri.seedId());
    }

    /** In words, what went wrong with the attempt. */
    static String fault(Visit visit) {
        if (visit.outcome() instanceof Outcome.Missed missed) {
            return missed.reason();
        }
        String what =
                visit.candidate().role() == Role.PREREQUISITE ? visit.url().path() : "it";
        return isCut(visit) ? "it breaks off its responses" : what + " answers with " + visit.status();
    }

    /** Whether another attempt may go better, whatever is known of the host. Needs no lock. */
    public static boolean isPassingFault(Visit visit, boolean prerequisite) {
        int status = visit.status();
        return (visit.outcome() instanceof Outcome.Missed missed && missed.temporary())
                || status == 429
                || (status >= 502 && status <= 504)
                || (status >= 500 && prerequisite)
                || isCut(visit);
    }

    Next judge(Ticket ticket, Visit visit, long now) {
        HostQueue queue = ticket.queue;
        boolean ownHost = !ticket.isPrerequisite() || Surt.queueKey(visit.url()).equals(queue.key);
        boolean answered = visit.capture().isPresent() && visit.url().isHttp();
        if (answered && ownHost) {
            queue.health.answered(visit.url());
            network.answered(ticket, now);
        }
        if (!isFault(ticket, visit)) {
            if (answered) {
                noteAnswer(ticket, visit);
            }
            return new Done();
        }
        if (!answered) {
            network.failed(ticket, ownHost && queue.health.hasAnswered(visit.url()));
        }
        if (isProbe(ticket) && queue.turn().current == Turn.NONE && !queue.health.banned) {
            return new Discard();
        } else if (network.isDown()) {
            return new Again(OUTAGE_WAIT_MILLIS, network.witnessNeededSince(now).map(RetryPolicy::probeOf));
        }
        return afterFault(ticket, visit, ownHost, now);
    }

    private Next afterFault(Ticket ticket, Visit visit, boolean ownHost, long now) {
        HostHealth health = ticket.queue.health;
        Turn turn = ticket.queue.turn();
        int attempts = ticket.isPrerequisite() ? ++turn.prerequisiteAttempts : ++turn.attempts;
        if (attempts == 1) {
            turn.firstFailure = now;
            if (Politeness.asksToSlowDown(visit.status()) && health.failedUrls == 0) {
                Politeness.slowDown(health);
            }
        }
        boolean lastChance = ticket.attempts() > ticket.attempts;
        int allowed = health.parks > 0 || health.failedUrls > 0 || lastChance
                ? 1
                : visit.settings().get(FrontierSettings.ATTEMPTS);
        long backoff = visit.settings().get(FrontierSettings.BACKOFF).toMillis();
        if (attempts < allowed
                && (now - turn.firstFailure < MAX_TRYING_MILLIS
                        || visit.capture().isPresent())) {
            return new Again(backoff << (attempts - 1), Optional.empty());
        }
        if (!ownHost || visit.candidate().attributes().isSet(Attribute.DISPENSABLE)) {
            return new Done();
        } else if (!health.hasAnswered(visit.url())) {
            return neverAnswered(ticket, visit, now);
        } else if (ticket.isPrerequisite()
                || visit.status() == Status.CONNECT_FAILED
                || visit.status() == Status.UNRESOLVABLE) {
            return new Park();
        } else if (!lastChance && ticket.queue.size > 1) {
            health.failedUrls++;
            return new Later(
                    backoff << Math.min(health.failedUrls / 2, 4),
                    health.failedUrls >= FAILED_URLS_TO_PARK || health.parks > 0);
        } else if (!turn.probed) {
            turn.probed = true;
            return new Again(backoff, Optional.of(probeOf(ticket.uri())));
        }
        // The host has answered the probe, so the fault is this URL's own.
        return new Done();
    }

    private Next neverAnswered(Ticket ticket, Visit visit, long now) {
        Turn turn = ticket.queue.turn();
        // A witness with a long politeness gap answers only after this host has been parked.
        List<Duration> waits = FrontierSettings.parks(visit.settings());
        int parks = Math.min(ticket.queue.health.parks, waits.size());
        long parkedFor = parks == 0 ? 0 : waits.get(parks - 1).toMillis();
        Optional<QueuedUri> witness = network.witnessNeededSince(turn.firstFailure - parkedFor);
        if (witness.isEmpty()) {
            int status = visit.url().isHttp() ? visit.status() : Status.DNS_PREREQUISITE_FAILED;
            ticket.queue.health.giveUp(visit.url(), status, fault(visit), now);
            return new Done();
        } else if (turn.probed) {
            return new Park();
        }
        turn.probed = true;
        return new Again(OUTAGE_WAIT_MILLIS, witness.map(RetryPolicy::probeOf));
    }

    private boolean isFault(Ticket ticket, Visit visit) {
        int status = visit.status();
        HostHealth health = ticket.queue.health;
        if (status == 403 && isProbe(ticket) && !health.robotsForbidden) {
            health.banned = true;
        }
        return isPassingFault(visit, ticket.isPrerequisite()) || (status == 403 && health.banned);
    }

    private void noteAnswer(Ticket ticket, Visit visit) {
        HostHealth health = ticket.queue.health;
        health.banned = false;
        if (ticket.isPrerequisite()) {
            health.robotsForbidden |= visit.status() == 403;
            return;
        }
        health.failedUrls = 0;
        Politeness.speedUp(health);
        health.forbidden = visit.status() == 403 ? health.forbidden + 1 : 0;
        Deque<QueuedUri> forbidden = ticket.queue.turn().forbidden;
        if (health.forbidden == 0) {
            forbidden.clear();
        } else if (forbidden.add(ticket.uri()) && forbidden.size() > MAX_FORBIDDEN_KEPT) {
            forbidden.removeFirst();
        }
        // A site may have a closed area of any size, so probes grow rarer: after 4, 16, 64... in a row.
        int run = health.forbidden;
        if (run > 1
                && Integer.bitCount(run) == 1
                && Integer.numberOfTrailingZeros(run) % 2 == 0
                && !health.robotsForbidden
                && ticket.queue.size > 1) {
            ticket.queue.turn().prerequisites.add(probeOf(ticket.uri()));
        }
        if (visit.candidate().role() == Role.GUESS && visit.status() / 100 != 3) {
            health.guessMisses = visit.status() == 404 || visit.status() == 410 ? health.guessMisses + 1 : 0;
        }
    }

    private static boolean isProbe(Ticket ticket) {
        return ticket.isPrerequisite() && ticket.uri().candidate().attributes().isSet(PROBE);
    }

    private static boolean isCut(Visit visit) {
        return visit.capture().flatMap(Capture::truncation).orElse(null) == Capture.Truncation.DISCONNECT;
    }
}
