package org.harrow.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/** Made-up sites on loopback for the {@link WarmUp}, with the common kinds of markup, response and coding. */
final class PracticeSites implements AutoCloseable {
    private static final int SITES = 12;
    private static final int PAGES = 400;

    private static final List<String> PASSAGES = List.of(
            "<h2 id=\"WORD\">WORD WORD</h2>\n",
            "<p class=\"WORD\">WORD WORD, <em>WORD</em> WORD &amp; WORD \u2013 WORD WORD WORD WORD.</p>\n",
            "<ul><li><a href=\"PAGE\">WORD</a></li><li><a class=\"WORD\" href=\"../pages/PAGE#WORD\">WORD</a></li></ul>\n",
            "<table><tr><td><span class=\"WORD\">WORD</span></td><td><a href=\"/pages/PAGE\">WORD</a></td></tr></table>\n",
            "<div style=\"color: red\"><img src=\"/picture.png\" alt=\"WORD\"><!-- WORD --></div>\n",
            "<p><a href=\"mailto:WORD@example.org\">WORD</a> <a href=\"/moved\">WORD</a> <a href=\"/gone\">WORD</a></p>\n",
            "<script>var WORD = {\"WORD\": 1}; // WORD\n</script>\n");

    private final List<HttpServer> servers = new ArrayList<>();

    PracticeSites() throws IOException {
        // Else each response waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        for (int i = 0; i < SITES; i++) {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
            server.createContext("/", PracticeSites::answer);
            server.start();
            servers.add(server);
        }
    }

    List<String> seeds() {
        return servers.stream()
                .map(server -> "http://127.0.0.1:" + server.getAddress().getPort() + "/")
                .toList();
    }

    @Override
    public void close() {
        servers.forEach(server -> server.stop(0));
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            switch (path) {
                case "/robots.txt" -> send(exchange, "text/plain", "User-agent: *\nDisallow: /private/\n");
                case "/style.css" -> send(exchange, "text/css", "body { background: url(picture.png) }");
                case "/main.js" -> send(exchange, "text/javascript", "fetch('/data.json');");
                case "/data.json" -> send(exchange, "application/json", "{\"next\": \"/picture.png\"}");
                case "/picture.png" -> send(exchange, "image/png", "no picture");
                case "/gone", "/favicon.ico", "/sitemap.xml" -> exchange.sendResponseHeaders(404, -1);
                case "/moved" -> {
                    exchange.getResponseHeaders().set("Location", "/");
                    exchange.sendResponseHeaders(301, -1);
                }
                default ->
                    send(exchange, path.length() % 2 == 0 ? "text/html" : "text/html; charset=utf-8", page(path));
            }
        }
    }

    private static void send(HttpExchange exchange, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        boolean coded = body.length % 8 == 0;
        exchange.getResponseHeaders().set("Content-Type", type);
        if (coded) {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        exchange.sendResponseHeaders(200, coded ? 0 : body.length);
        try (OutputStream out = coded ? new GZIPOutputStream(exchange.getResponseBody()) : exchange.getResponseBody()) {
            out.write(body);
        }
    }

    private static String page(String path) {
        SplittableRandom random = new SplittableRandom(path.hashCode());
        StringBuilder html = new StringBuilder("""
                <!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><base href="/pages/"><title>Practice</title>
                <link rel="stylesheet" href="/style.css"><script src="/main.js"></script></head><body>
                """);
        for (int left = 4 << random.nextInt(6); left > 0; left--) {
            html.append(PASSAGES.get(random.nextInt(PASSAGES.size()))
                    .replace("WORD", Integer.toString(random.nextInt(1 << 24), Character.MAX_RADIX))
                    .replace("PAGE", Integer.toString(random.nextInt(PAGES), Character.MAX_RADIX) + ".html"));
        }
        return html.append("</body></html>").toString();
    }
}
