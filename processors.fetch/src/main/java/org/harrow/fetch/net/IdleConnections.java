package org.harrow.fetch.net;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Connections kept alive between requests: one for each route, and the oldest goes first. Any thread may use it. */
final class IdleConnections {
    /** Longer than the default politeness gap can be. */
    private static final long MAX_IDLE_NANOS = TimeUnit.SECONDS.toNanos(45);

    private record Idle(Connection connection, long since) {}

    private final LinkedHashMap<Route, Idle> idle = new LinkedHashMap<>();
    private volatile boolean closed;

    synchronized Optional<Connection> take(Route route) {
        return Optional.ofNullable(idle.remove(route)).map(Idle::connection);
    }

    void keep(Connection connection, long limit) {
        replace(connection).ifPresent(Connection::close);
        closeOldestWhile(_ -> closed || idle.size() > limit);
    }

    void closeExpired(long now) {
        closeOldestWhile(oldest -> now - oldest.since > MAX_IDLE_NANOS);
    }

    void close() {
        closed = true;
        closeOldestWhile(_ -> true);
    }

    private synchronized Optional<Connection> replace(Connection connection) {
        Optional<Connection> earlier = take(connection.route());
        idle.put(connection.route(), new Idle(connection, System.nanoTime()));
        return earlier;
    }

    /** Closes outside the lock, since that is a system call and every request passes here. */
    private void closeOldestWhile(Predicate<Idle> unwanted) {
        for (Optional<Connection> next = takeOldestIf(unwanted); next.isPresent(); next = takeOldestIf(unwanted)) {
            next.get().close();
        }
    }

    private synchronized Optional<Connection> takeOldestIf(Predicate<Idle> unwanted) {
        return !idle.isEmpty() && unwanted.test(idle.firstEntry().getValue())
                ? Optional.of(idle.pollFirstEntry().getValue().connection)
                : Optional.empty();
    }
}
