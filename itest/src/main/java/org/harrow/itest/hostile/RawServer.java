package org.harrow.itest.hostile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A server on loopback that does what no HTTP library would. */
public final class RawServer implements AutoCloseable {
    private final ServerSocket listener;

    private RawServer() throws IOException {
        listener = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
    }

    /** Lets clients connect, and never says a word: no HTTP response, and no TLS handshake either. */
    public static RawServer mute() throws IOException {
        return new RawServer();
    }

    /** Has no robots.txt, and answers all else with headers that never end. */
    public static RawServer endlessHeaders() throws IOException {
        RawServer server = new RawServer();
        Thread.startVirtualThread(() -> {
            while (!server.listener.isClosed()) {
                try (Socket client = server.listener.accept()) {
                    answer(client);
                } catch (IOException _) {
                    // The client has had enough, or the server is closed.
                }
            }
        });
        return server;
    }

    public String url(String scheme) {
        return scheme + "://127.0.0.1:" + listener.getLocalPort() + "/";
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static void answer(Socket client) throws IOException {
        boolean robots = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                .lines().takeWhile(line -> !line.isEmpty()).toList().stream()
                        .anyMatch(line -> line.startsWith("GET /robots.txt"));
        OutputStream out = client.getOutputStream();
        if (robots) {
            out.write("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".getBytes(ISO_8859_1));
            return;
        }
        out.write("HTTP/1.1 200 OK\r\n".getBytes(ISO_8859_1));
        byte[] headers = "X-More: and more\r\n".repeat(100).getBytes(ISO_8859_1);
        while (true) {
            out.write(headers);
        }
    }
}
