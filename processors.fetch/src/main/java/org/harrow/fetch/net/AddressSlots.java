package org.harrow.fetch.net;

import static java.util.Objects.requireNonNull;

import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.FetchFault;

/** Limits the requests in flight to one address, first come first served. It remembers only busy addresses. */
final class AddressSlots {
    private static final class Slots {
        int taken;
        final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>(0);
    }

    private final Map<InetAddress, Slots> busy = new HashMap<>();

    /** Waits for a slot, which the caller must {@link #release}. */
    void acquire(InetAddress address, int limit, Visit visit) throws FetchFault {
        CompletableFuture<Boolean> granted;
        synchronized (this) {
            Slots slots = busy.computeIfAbsent(address, _ -> new Slots());
            if (slots.taken < limit) {
                slots.taken++;
                return;
            }
            granted = new CompletableFuture<>();
            slots.waiting.add(granted);
        }
        visit.onCancel(() -> granted.complete(false));
        if (!granted.join()) {
            throw FetchFault.cancelled();
        }
    }

    synchronized void release(InetAddress address) {
        Slots slots = requireNonNull(busy.get(address));
        while (!slots.waiting.isEmpty()) {
            if (slots.waiting.remove().complete(true)) {
                return;
            }
        }
        if (--slots.taken == 0) {
            busy.remove(address);
        }
    }
}
