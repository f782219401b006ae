package org.harrow.fetch.net;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks a proxy for a tunnel to a host, by its name, so that the proxy is the one to look it up. */
final class Tunnels {
    private static final int MAX_REPLY = 16 << 10;
    private static final int SOCKS_VERSION = 5;
    private static final int NO_LOGIN = 0;
    private static final int USER_AND_PASSWORD = 2;
    private static final int IPV4 = 1;
    private static final int NAME = 3;
    private static final int IPV6 = 4;

    private static final List<String> SOCKS_REPLIES = List.of(
            "succeeded",
            "general failure",
            "not allowed by its rules",
            "network unreachable",
            "host unreachable",
            "connection refused");

    private Tunnels() {}

    static void open(Socket socket, ProxyServer proxy, Route route) throws IOException {
        // Unbuffered, since what follows the proxy's reply belongs to the host.
        DataInputStream in = new DataInputStream(socket.getInputStream());
        OutputStream out = socket.getOutputStream();
        try {
            if (proxy.protocol() == ProxyServer.Protocol.SOCKS5) {
                greetSocks(in, out, proxy);
                connectSocks(in, out, route);
            } else if (route.secure()) {
                connectHttp(in, out, proxy, route);
            }
        } catch (EOFException e) {
            throw new IOException("the proxy closed the connection", e);
        }
    }

    private static void connectHttp(DataInputStream in, OutputStream out, ProxyServer proxy, Route route)
            throws IOException {
        String authority = route.host() + ":" + route.port();
        String login = proxy.authorization()
                .map(value -> "Proxy-Authorization: " + value + "\r\n")
                .orElse("");
        out.write(("CONNECT " + authority + " HTTP/1.1\r\nHost: " + authority + "\r\n" + login + "\r\n")
                .getBytes(US_ASCII));
        StringBuilder reply = new StringBuilder();
        while (reply.indexOf("\n\n", reply.length() - 2) < 0) {
            char next = (char) in.readUnsignedByte();
            reply.append(next == '\r' ? "" : next);
            if (reply.length() > MAX_REPLY) {
                throw new IOException("the proxy's reply does not end");
            }
        }
        Matcher status = Pattern.compile("HTTP/\\S+ +(\\d{3})").matcher(reply);
        if (!status.lookingAt()) {
            throw new IOException("the proxy does not speak HTTP");
        }
        if (!status.group(1).startsWith("2")) {
            throw new IOException(
                    status.group(1).equals("407")
                            ? ProxyServer.REFUSED_LOGIN
                            : "the proxy answered " + status.group(1));
        }
    }

    /** By RFC 1928 and RFC 1929. The JDK's client takes its login from a setting of the whole JVM. */
    private static void greetSocks(DataInputStream in, OutputStream out, ProxyServer proxy) throws IOException {
        out.write(
                proxy.user().isEmpty()
                        ? new byte[] {SOCKS_VERSION, 1, NO_LOGIN}
                        : new byte[] {SOCKS_VERSION, 2, NO_LOGIN, USER_AND_PASSWORD});
        if (in.readUnsignedByte() != SOCKS_VERSION) {
            throw new IOException("the proxy does not speak SOCKS5");
        }
        int method = in.readUnsignedByte();
        if (method == USER_AND_PASSWORD) {
            ByteArrayOutputStream login = new ByteArrayOutputStream();
            login.write(1);
            writeCounted(login, proxy.user());
            writeCounted(login, proxy.password());
            login.writeTo(out);
            if ((in.readUnsignedShort() & 0xff) == 0) {
                return;
            }
        }
        if (method != NO_LOGIN) {
            throw new IOException(ProxyServer.REFUSED_LOGIN);
        }
    }

    private static void connectSocks(DataInputStream in, OutputStream out, Route route) throws IOException {
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        request.writeBytes(new byte[] {SOCKS_VERSION, 1, 0, NAME});
        writeCounted(request, route.bareHost());
        new DataOutputStream(request).writeShort(route.port());
        request.writeTo(out);
        int reply = in.readUnsignedShort() & 0xff;
        if (reply != 0) {
            throw new IOException("the proxy answered: "
                    + (reply < SOCKS_REPLIES.size() ? SOCKS_REPLIES.get(reply) : "error " + reply));
        }
        int boundAddressLength = switch (in.readUnsignedShort() & 0xff) {
            case IPV4 -> 4;
            case IPV6 -> 16;
            default -> in.readUnsignedByte();
        };
        in.skipNBytes(boundAddressLength + 2L);
    }

    private static void writeCounted(ByteArrayOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > 255) {
            throw new IOException("SOCKS5 takes no name or password of more than 255 bytes");
        }
        out.write(bytes.length);
        out.writeBytes(bytes);
    }
}
