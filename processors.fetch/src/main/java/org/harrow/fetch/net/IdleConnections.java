package org.harrow.fetch.net;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Connections kept alive between requests: one for each route, and the oldest goes first. Any thread may use it. */
final class IdleConnections {
    /** Longer than the default politeness gap can be. */
    private static final long MAX_IDLE_NANOS = TimeUnit.SECONDS.toNanos(45);

    private record Idle(Connection connection, long since) {}

    private final LinkedHashMap<Route, Idle> idle = new LinkedHashMap<>();
    private boolean closed;

    synchronized Optional<Connection> take(Route route) {
        return Optional.ofNullable(idle.remove(route)).map(Idle::connection);
    }

    synchronized void keep(Connection connection, long limit) {
        take(connection.route()).ifPresent(Connection::close);
        idle.put(connection.route(), new Idle(connection, System.nanoTime()));
        while (idle.size() > (closed ? 0 : limit)) {
            closeOldest();
        }
    }

    synchronized void closeExpired(long now) {
        while (!idle.isEmpty() && now - idle.firstEntry().getValue().since > MAX_IDLE_NANOS) {
            closeOldest();
        }
    }

    synchronized void close() {
        closed = true;
        while (!idle.isEmpty()) {
            closeOldest();
        }
    }

    private void closeOldest() {
        idle.pollFirstEntry().getValue().connection.close();
    }
}
