package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A fixed answer of a {@link Site}. Immutable. */
public final class Reply implements HttpHandler {
    private final int status;
    private final List<Map.Entry<String, String>> headers;
    private final byte[] body;

    private Reply(int status, List<Map.Entry<String, String>> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public static Reply of(String contentType, byte[] body) {
        return new Reply(200, List.of(Map.entry("Content-Type", contentType)), body.clone());
    }

    public static Reply of(String contentType, String body) {
        return of(contentType, body.getBytes(UTF_8));
    }

    public static Reply html(String body) {
        return of("text/html; charset=utf-8", body);
    }

    /** No body. */
    public static Reply status(int status) {
        return new Reply(status, List.of(), new byte[0]);
    }

    public static Reply redirect(int status, String location) {
        return status(status).withHeader("Location", location);
    }

    public Reply withStatus(int other) {
        return new Reply(other, headers, body);
    }

    public Reply withHeader(String name, String value) {
        List<Map.Entry<String, String>> more = new ArrayList<>(headers);
        more.add(Map.entry(name, value));
        return new Reply(status, more, body);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        headers.forEach(header -> exchange.getResponseHeaders().add(header.getKey(), header.getValue()));
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
    }
}
