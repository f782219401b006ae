package org.harrow.itest;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A web site on a loopback address and a free port, with a log of its requests. A route is chosen by path and query,
 * else by path alone; what has no route is a 404. Routes may change while it is crawled.
 */
public final class Site implements AutoCloseable {
    static {
        // Headers and body are two writes: with Nagle's algorithm each answer would take 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** A request as it arrived; {@code target} is the raw path and query. */
    public record Request(String method, String target, Headers headers, Instant time) {}

    private final HttpServer server;
    private final String certifiedNames;
    private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
    private final Map<String, Gate> gates = new ConcurrentHashMap<>();
    private final Queue<Request> log = new ConcurrentLinkedQueue<>();
    private volatile HttpHandler fallback = Reply.status(404);

    private Site(HttpServer server, String address, String certifiedNames, Executor handlers) throws IOException {
        this.server = server;
        this.certifiedNames = certifiedNames;
        server.bind(new InetSocketAddress(InetAddress.ofLiteral(address), 0), 0);
        server.setExecutor(handlers);
        server.createContext("/", this::answer);
        server.start();
    }

    public static Site plain() throws IOException {
        return plain("127.0.0.1");
    }

    /** On any address of 127.0.0.0/8. */
    public static Site plain(String address) throws IOException {
        return new Site(HttpServer.create(), address, "", Thread::startVirtualThread);
    }

    /** Answers on a thread of its own, which no other site can keep busy. Its handlers must not wait. */
    public static Site prompt(String address) throws IOException {
        return new Site(HttpServer.create(), address, "", Runnable::run);
    }

    public static Site tls() throws IOException {
        return tls("127.0.0.1");
    }

    /** With a self-signed certificate for the address and the names; see {@link HarrowProcess.Builder#trusting}. */
    public static Site tls(String address, String... hostNames) throws IOException {
        String names =
                Stream.of(hostNames).map(name -> ",dns:" + name).collect(Collectors.joining("", "ip:" + address, ""));
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(Certificates.serverContext(names)));
        return new Site(server, address, names, Thread::startVirtualThread);
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String url(String target) {
        return (server instanceof HttpsServer ? "https://" : "http://")
                + server.getAddress().getAddress().getHostAddress() + ":" + port() + target;
    }

    /** Answers with a {@link Reply}, or with any handler. */
    public Site route(String target, HttpHandler handler) {
        routes.put(target, handler);
        return this;
    }

    public Site html(String target, String html) {
        return route(target, Reply.html(html));
    }

    /** An HTML page, unlike any other, with an anchor for each link. */
    public Site page(String target, String... links) {
        return html(
                target,
                Stream.of(links)
                        .map(link -> "<a href=\"" + link + "\">link</a>\n")
                        .collect(Collectors.joining("", "<!doctype html><title>" + url(target) + "</title>\n", "")));
    }

    /** Answers whatever has no route. */
    public Site otherwise(HttpHandler handler) {
        fallback = handler;
        return this;
    }

    /** Holds requests for the target, after logging them, until the gate is opened or the site closed. */
    public Gate gate(String target) {
        return gates.computeIfAbsent(target, _ -> new Gate());
    }

    /** The requests so far, in order of arrival. */
    public List<Request> requests() {
        return List.copyOf(log);
    }

    /** The targets requested so far, in order, repeats included. */
    public List<String> requested() {
        return log.stream().map(Request::target).toList();
    }

    @Override
    public void close() {
        gates.values().forEach(Gate::open);
        server.stop(0);
    }

    String certifiedNames() {
        return certifiedNames;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String target = exchange.getRequestURI().toString();
            log.add(new Request(exchange.getRequestMethod(), target, exchange.getRequestHeaders(), Instant.now()));
            Gate gate = gates.get(target);
            if (gate != null) {
                gate.pass();
            }
            routes.getOrDefault(
                            target, routes.getOrDefault(exchange.getRequestURI().getRawPath(), fallback))
                    .handle(exchange);
        }
    }
}
