package org.harrow.seeds.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.plugin.Store;

/** What a launch has taken from one query. It is committed with the seeds, so it is never ahead of them. */
final class Bookmark {
    private final Store store;
    private final SeedSink sink;
    private final String positionKey;

    /** A position means nothing to another query or database, so {@code origin} names both. */
    Bookmark(Store store, SeedSink sink, String origin) {
        this.store = store;
        this.sink = sink;
        positionKey = "position " + digest(origin);
    }

    Optional<Position> position() {
        return store.get(positionKey).map(bytes -> new Position(new String(bytes, UTF_8)));
    }

    void moveTo(Position position) {
        sink.afterwards(() -> store.put(positionKey, position.written().getBytes(UTF_8)));
    }

    /** Does what reading a row again must not repeat: forcing a fetch, or reporting the row. */
    void once(String what, Runnable action) {
        String key = "done " + digest(what);
        if (store.get(key).isEmpty()) {
            action.run();
            sink.afterwards(() -> store.put(key, new byte[0]));
        }
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
