package org.harrow.shell.crawl;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;

/** The bundled site of {@code harrow demo}, on loopback and a free port. */
final class DemoSite implements AutoCloseable {
    /** The site links to it, and its robots.txt forbids it. */
    static final String FORBIDDEN_PAGE = "drafts.html";

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html; charset=utf-8", "css", "text/css", "svg", "image/svg+xml", "txt", "text/plain");

    private final HttpServer server;

    DemoSite() throws IOException {
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", DemoSite::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    private static void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String file = path.equals("/") ? "/index.html" : path;
        try (exchange;
                InputStream content =
                        file.matches("/[a-z-]+\\.[a-z]+") ? DemoSite.class.getResourceAsStream("demo" + file) : null) {
            if (path.equals("/start")) {
                exchange.getResponseHeaders().set("Location", "/");
                exchange.sendResponseHeaders(301, -1);
            } else if (content == null) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                byte[] body = content.readAllBytes();
                exchange.getResponseHeaders()
                        .set("Content-Type", TYPES.getOrDefault(file.substring(file.indexOf('.') + 1), "text/plain"));
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
