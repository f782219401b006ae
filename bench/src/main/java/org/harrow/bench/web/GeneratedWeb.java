package org.harrow.bench.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Serves made-up sites over HTTP/1.1. It shares the processors with the crawler, so it does as little as it can. */
public final class GeneratedWeb implements Web {
    private record Host(int number, ServerSocket listener, Pace pace) {}

    private final List<Host> hosts = new ArrayList<>();
    private final Content content;
    private final Duration latency;

    /** Each answer is held back for {@code latency}. */
    public GeneratedWeb(int hostCount, Content content, Duration latency) throws IOException {
        this.content = content;
        this.latency = latency;
        for (int number = 0; number < hostCount; number++) {
            Host host =
                    new Host(number, new ServerSocket(0, 0, InetAddress.ofLiteral(Web.address(number))), new Pace());
            hosts.add(host);
            Thread.startVirtualThread(() -> accept(host));
        }
    }

    @Override
    public List<String> seeds() {
        return hosts.stream()
                .map(host -> "http://" + Web.address(host.number) + ":" + host.listener.getLocalPort() + "/")
                .toList();
    }

    @Override
    public OptionalLong pages() {
        return OptionalLong.of((long) hosts.size() * content.pagesPerHost());
    }

    public List<Pace> paces() {
        return hosts.stream().map(Host::pace).toList();
    }

    @Override
    public void close() throws IOException {
        for (Host host : hosts) {
            host.listener.close();
        }
    }

    private void accept(Host host) {
        try {
            while (true) {
                Socket socket = host.listener.accept();
                Thread.startVirtualThread(() -> converse(host, socket));
            }
        } catch (IOException e) {
            if (!host.listener.isClosed()) {
                System.err.println("Host " + host.number + " accepts no more connections: " + e);
            }
        }
    }

    private void converse(Host host, Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1), 1_024);
            var out = new BufferedOutputStream(socket.getOutputStream(), 4_096);
            boolean open = true;
            for (String request; open && (request = in.readLine()) != null; ) {
                host.pace.requested();
                open = request.endsWith("1.1");
                for (String header; (header = in.readLine()) != null && !header.isEmpty(); ) {
                    open &= !header.equalsIgnoreCase("Connection: close");
                }
                if (latency.isPositive()) {
                    Thread.sleep(latency);
                }
                host.pace.answering();
                answer(content.find(host.number, request.split(" ", 3)[1]), open, out);
            }
        } catch (IOException | InterruptedException _) {
            // The crawler has gone. If it missed a page, the comparison says so.
        }
    }

    private static void answer(Optional<Content.Resource> found, boolean open, OutputStream out) throws IOException {
        String head = found.map(resource -> "HTTP/1.1 200 OK\r\nContent-Type: " + resource.type()
                        + "\r\nContent-Length: " + resource.length())
                .orElse("HTTP/1.1 404 Not Found\r\nContent-Length: 0");
        out.write((head + (open ? "\r\n\r\n" : "\r\nConnection: close\r\n\r\n")).getBytes(ISO_8859_1));
        if (found.isPresent()) {
            found.get().body().writeTo(out);
        }
        out.flush();
    }
}
