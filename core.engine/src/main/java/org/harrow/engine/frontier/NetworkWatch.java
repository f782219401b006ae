package org.harrow.engine.frontier;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the failure of one host from that of the network. Guarded by the frontier's lock. */
final class NetworkWatch {
    private static final int MANY_HOSTS = 5;

    /** Some of the hosts that have failed since any host last answered. */
    private final Set<String> failing = new HashSet<>();

    private boolean provenHostFailing;
    private long lastAnswer;
    private @Nullable QueuedUri lastAnswered;

    void answered(QueuedUri uri, long now) {
        failing.clear();
        provenHostFailing = false;
        lastAnswer = now;
        lastAnswered = uri;
    }

    /** A host failed to answer; {@code proven} if it has answered before. */
    void failed(HostQueue queue, boolean proven) {
        if (failing.size() < MANY_HOSTS) {
            failing.add(queue.key);
        }
        provenHostFailing |= proven;
    }

    /** A list of dead hosts is no outage: a host that is known to work must be failing too. */
    boolean isDown() {
        return provenHostFailing && failing.size() >= MANY_HOSTS;
    }

    /** A URI whose host could show that the network works, if nothing has shown it since that time. */
    Optional<QueuedUri> witnessNeededSince(long time) {
        return lastAnswer >= time ? Optional.empty() : Optional.ofNullable(lastAnswered);
    }
}
