package org.harrow.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.harrow.api.plugin.Store;

/**
 * What prerequisites said, in a store behind a cache of bounded size, until it expires. Any thread may use it; write to
 * it from {@link Visit#onDone}.
 */
public final class Answers<V> {
    /** Longer than any gap between a prerequisite and its dependant, which would otherwise ask again without end. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(15);

    private static final long ANY_RUN = 0;
    private static final int ENTRY_OVERHEAD = 200;

    /** The stored form of an answer. A change to it needs a new version in the store's name. */
    public interface Codec<V> {
        void write(V answer, DataOutput out) throws IOException;

        V read(DataInput in) throws IOException;
    }

    private record Entry<V>(V answer, long expires, long run, int size) {}

    private final Store store;
    private final Codec<V> codec;
    private final InstantSource clock;
    private final Cache<String, Entry<V>> cache;
    private final long run = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);

    public Answers(Store store, Codec<V> codec, long cacheBytes, InstantSource clock) {
        this.store = store;
        this.codec = codec;
        this.clock = clock;
        this.cache = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(cacheBytes)
                .weigher((String key, Entry<V> entry) -> ENTRY_OVERHEAD + key.length() + 3 * entry.size)
                .build();
    }

    /** The answer, unless it has expired. */
    public Optional<V> current(String key) {
        return entry(key)
                .filter(entry -> clock.millis() < entry.expires && (entry.run == ANY_RUN || entry.run == run))
                .map(Entry::answer);
    }

    /** The last answer, however old. */
    public Optional<V> latest(String key) {
        return entry(key).map(Entry::answer);
    }

    public void keep(String key, V answer, Duration life) throws IOException {
        put(key, answer, life, ANY_RUN);
    }

    /** Keeps an answer no longer than until the job restarts, by when the operator may have changed its cause. */
    public void keepForThisRun(String key, V answer, Duration life) throws IOException {
        put(key, answer, life, run);
    }

    /** Keeps a failure just long enough for its dependants to learn of it. */
    public void keepFailure(String key, V failure) throws IOException {
        put(key, failure, SHORTEST_LIFE, run);
    }

    private void put(String key, V answer, Duration life, long validInRun) throws IOException {
        long expires = clock.millis() + Math.max(life.toMillis(), SHORTEST_LIFE.toMillis());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(expires);
        out.writeLong(validInRun);
        codec.write(answer, out);
        store.put(key, bytes.toByteArray());
        cache.put(key, new Entry<>(answer, expires, validInRun, bytes.size()));
    }

    @SuppressWarnings("NullAway") // Caffeine takes null from a loader as "absent".
    private Optional<Entry<V>> entry(String key) {
        return Optional.ofNullable(
                cache.get(key, _ -> store.get(key).map(this::decode).orElse(null)));
    }

    private Entry<V> decode(byte[] bytes) {
        try {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
            long expires = in.readLong();
            long validInRun = in.readLong();
            return new Entry<>(codec.read(in), expires, validInRun, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException("a stored answer is damaged", e);
        }
    }
}
