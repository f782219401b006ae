package org.harrow.engine.frontier;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;

/** Tells the failure of one host from that of the network. Guarded by the frontier's lock. */
final class NetworkWatch {
    private static final int MANY_HOSTS = 5;
    private static final int WITNESSES = 16;

    /** Some of the hosts that have failed since any host last answered. */
    private final Set<String> failing = new HashSet<>();

    private boolean provenHostFailing;
    private long lastAnswer;

    /** A URI on each of a few hosts that are known to work, the likeliest to answer last. Any one of them may die. */
    private final SequencedMap<String, QueuedUri> witnesses = new LinkedHashMap<>();

    void answered(Ticket ticket, long now) {
        failing.clear();
        provenHostFailing = false;
        lastAnswer = now;
        witnesses.putLast(ticket.queue.key, ticket.uri());
        if (witnesses.size() > WITNESSES) {
            witnesses.pollFirstEntry();
        }
    }

    /** A host failed to answer; {@code proven} if it has answered before. */
    void failed(Ticket ticket, boolean proven) {
        HostQueue queue = ticket.queue;
        if (failing.size() < MANY_HOSTS) {
            failing.add(queue.key);
        }
        provenHostFailing |= proven;
        QueuedUri witness = witnesses.get(queue.key);
        if (witness != null) {
            witnesses.putFirst(queue.key, witness);
        } else if (proven && witnesses.isEmpty() && ticket.uri().url().isHttp()) {
            // A run that begins during an outage has had no answer yet.
            witnesses.put(queue.key, ticket.uri());
        }
    }

    /** A list of dead hosts is no outage: a host that is known to work must be failing too. */
    boolean isDown() {
        return provenHostFailing && failing.size() >= MANY_HOSTS;
    }

    /** A URI whose host could show that the network works, if nothing has shown it since that time. */
    Optional<QueuedUri> witnessNeededSince(long time) {
        return lastAnswer >= time
                ? Optional.empty()
                : Optional.ofNullable(witnesses.lastEntry()).map(Map.Entry::getValue);
    }
}
