package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A loopback server that answers each request with whatever bytes a test wants. */
final class WireServer implements AutoCloseable {
    record Seen(String text) {
        String target() {
            return text.split(" ", 3)[1];
        }

        String header(String name) {
            Matcher line = Pattern.compile("(?im)^" + name + ": (.*)$").matcher(text);
            return line.find() ? line.group(1) : "";
        }

        String body() {
            return text.substring(text.indexOf("\r\n\r\n") + 4);
        }
    }

    interface Handler {
        void answer(Seen request, Socket socket) throws Exception;
    }

    final List<Seen> requests = new CopyOnWriteArrayList<>();
    final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final Map<String, Handler> routes = new ConcurrentHashMap<>();
    private final ServerSocket listener;
    private final String scheme;

    WireServer() throws IOException {
        this(new ServerSocket(0, 200, InetAddress.ofLiteral("127.0.0.1")), "http");
    }

    WireServer(ServerSocket listener, String scheme) {
        this.listener = listener;
        this.scheme = scheme;
        Thread.startVirtualThread(this::accept);
    }

    static String response(int status, String body, String... headers) {
        return "HTTP/1.1 " + status + " X\r\n"
                + Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining()) + "Content-Length: "
                + body.length() + "\r\n\r\n" + body;
    }

    static void send(Socket socket, String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    int port() {
        return listener.getLocalPort();
    }

    String url(String target) {
        return url("127.0.0.1", target);
    }

    String url(String host, String target) {
        return scheme + "://" + host + ":" + port() + target;
    }

    /** The target {@code *} stands for all that have no route. */
    WireServer handle(String target, Handler handler) {
        routes.put(target, handler);
        return this;
    }

    WireServer answer(String target, Function<Seen, String> wire) {
        return handle(target, (request, socket) -> send(socket, wire.apply(request)));
    }

    WireServer on(String target, String wire) {
        return answer(target, _ -> wire);
    }

    WireServer thenClose(String target, String wire) {
        return handle(target, (_, socket) -> {
            send(socket, wire);
            socket.close();
        });
    }

    List<String> targets() {
        return requests.stream().map(Seen::target).toList();
    }

    Seen last() {
        return requests.getLast();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                connections.add(socket);
                Thread.startVirtualThread(() -> converse(socket));
            }
        } catch (IOException _) {
            // The test has closed the server.
        }
    }

    private void converse(Socket socket) {
        try (socket) {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            while (true) {
                StringBuilder text = new StringBuilder();
                while (text.indexOf("\r\n\r\n", text.length() - 4) < 0) {
                    text.append((char) in.readUnsignedByte());
                }
                int length = Integer.parseInt("0" + new Seen(text.toString()).header("Content-Length"));
                Seen request = new Seen(text + new String(in.readNBytes(length), ISO_8859_1));
                requests.add(request);
                Handler otherwise = routes.getOrDefault("*", (_, _) -> send(socket, response(404, "")));
                routes.getOrDefault(request.target(), otherwise).answer(request, socket);
            }
        } catch (Exception _) {
            // The client has gone, which ends endless answers too.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : connections) {
            socket.close();
        }
    }
}
