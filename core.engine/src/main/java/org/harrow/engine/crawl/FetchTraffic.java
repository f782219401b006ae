package org.harrow.engine.crawl;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.LruCache;

/** What the {@link PageFetches} of all pages must know of one another. For engine threads. */
final class FetchTraffic {
    private static final Duration REST = Duration.ofSeconds(30);

    private final Map<WebUrl, CompletableFuture<Boolean>> requests = new ConcurrentHashMap<>();
    private final Map<WebUrl, CompletableFuture<Boolean>> prerequisites = new ConcurrentHashMap<>();
    private final LruCache<String, AtomicLong> restingUntil = new LruCache<>(4096);

    /** Runs the fetch when no other of that URL is under way, so that the later finds the earlier in the archive. */
    <T> T alone(WebUrl url, Supplier<T> fetch) {
        while (true) {
            Optional<T> result = runOrAwait(requests, url, fetch);
            if (result.isPresent()) {
                return result.get();
            }
        }
    }

    /** Runs the fetch of a prerequisite, or waits for the one that is under way. */
    void unlessUnderWay(WebUrl prerequisite, Runnable fetch) {
        var _ = runOrAwait(prerequisites, prerequisite, () -> {
            fetch.run();
            return true;
        });
    }

    /** Leaves an origin that is down or overloaded alone for a while; else every page would wait for it anew. */
    void rest(WebUrl url) {
        restOf(url).set(System.nanoTime() + REST.toNanos());
    }

    boolean isResting(WebUrl url) {
        return url.isHttp() && restOf(url).get() - System.nanoTime() > 0;
    }

    private AtomicLong restOf(WebUrl url) {
        return restingUntil.get(url.origin(), _ -> new AtomicLong(System.nanoTime()));
    }

    private static <T> Optional<T> runOrAwait(
            Map<WebUrl, CompletableFuture<Boolean>> underWay, WebUrl url, Supplier<T> fetch) {
        CompletableFuture<Boolean> own = new CompletableFuture<>();
        CompletableFuture<Boolean> other = underWay.putIfAbsent(url, own);
        if (other != null) {
            // Prerequisites can require one another, so a wait without end could be a deadlock.
            other.copy()
                    .completeOnTimeout(false, REST.toSeconds(), TimeUnit.SECONDS)
                    .join();
            return Optional.empty();
        }
        try {
            return Optional.of(fetch.get());
        } finally {
            underWay.remove(url);
            own.complete(true);
        }
    }
}
