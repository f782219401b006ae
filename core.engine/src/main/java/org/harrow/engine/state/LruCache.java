package org.harrow.engine.state;

import java.util.LinkedHashMap;
import java.util.function.Function;

/** A map that forgets what was used longest ago. Any thread may use it. */
public final class LruCache<K, V> {
    private final int capacity;
    private final LinkedHashMap<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);

    public LruCache(int capacity) {
        this.capacity = capacity;
    }

    public synchronized V get(K key, Function<K, V> loader) {
        V value = entries.get(key);
        if (value == null) {
            value = loader.apply(key);
            entries.put(key, value);
            if (entries.size() > capacity) {
                entries.pollFirstEntry();
            }
        }
        return value;
    }
}
