package org.harrow.itest.cluster;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** An answer that goes on until the test ends it, or its client hangs up. */
final class Drip implements HttpHandler {
    private final AtomicInteger clients = new AtomicInteger();
    private volatile boolean ended;

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        clients.incrementAndGet();
        try (OutputStream body = exchange.getResponseBody()) {
            exchange.getResponseHeaders().add("Content-Type", "text/plain");
            exchange.sendResponseHeaders(200, 0);
            do {
                body.write('.');
                body.flush();
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            } while (!ended);
        } finally {
            clients.decrementAndGet();
        }
    }

    boolean hasClient() {
        return clients.get() > 0;
    }

    void end() {
        ended = true;
    }
}
