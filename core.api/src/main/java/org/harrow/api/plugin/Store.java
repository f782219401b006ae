package org.harrow.api.plugin;

import java.util.Optional;
import java.util.function.BiPredicate;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Sorted keys and values on disk, committed with the crawl: after a crash they are as they were at the last commit.
 * Write what follows from a visit in {@link Visit#onDone}. Give the layout a version, in the store's name. Any thread may
 * use it; a call costs some microseconds, so put a cache before it on a per-link path.
 */
@ProviderType
public interface Store {
    Optional<byte[]> get(String key);

    void put(String key, byte[] value);

    void remove(String key);

    /** Shows the entries whose key starts with the prefix, in order, until {@code visitor} answers false. */
    void scan(String prefix, BiPredicate<String, byte[]> visitor);
}
