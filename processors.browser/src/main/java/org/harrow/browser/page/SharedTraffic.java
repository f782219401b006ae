package org.harrow.browser.page;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What the pages of a job share: the cap on each host, and the latest replies. Any thread may use it. */
public final class SharedTraffic {
    private static final long CACHE_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    private final Map<String, Integer> underWay = new HashMap<>();
    private final LinkedHashMap<String, Reply> replies = new LinkedHashMap<>(16, 0.75f, true);
    private long cachedBytes;

    /** Waits until the host has fewer than {@code cap} requests, and takes a place. */
    synchronized void enter(String host, int cap) throws InterruptedException {
        while (underWay.getOrDefault(host, 0) >= cap) {
            wait();
        }
        underWay.merge(host, 1, Integer::sum);
    }

    synchronized void leave(String host) {
        underWay.computeIfPresent(host, (_, count) -> count == 1 ? null : count - 1);
        notifyAll();
    }

    synchronized Optional<Reply> recall(String key) {
        return Optional.ofNullable(replies.get(key));
    }

    synchronized void remember(String key, Reply reply) {
        if (reply.weight() < CACHE_BYTES / 4 && replies.putIfAbsent(key, reply) == null) {
            cachedBytes += reply.weight();
            while (cachedBytes > CACHE_BYTES) {
                cachedBytes -= replies.pollFirstEntry().getValue().weight();
            }
        }
    }
}
