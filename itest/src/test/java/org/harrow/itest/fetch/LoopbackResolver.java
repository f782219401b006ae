package org.harrow.itest.fetch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.FutureTask;

/** A DNS server on loopback that answers a question for a known name with its IPv4 address, and denies all others. */
public final class LoopbackResolver implements AutoCloseable {
    private static final int HEADER = 12;

    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"));

    public LoopbackResolver(Map<String, String> addresses) throws IOException {
        Thread.startVirtualThread(new FutureTask<>(() -> {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[512], 512);
                socket.receive(packet);
                packet.setData(answer(packet.getData(), addresses));
                socket.send(packet);
            }
        }));
    }

    public String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    private static byte[] answer(byte[] query, Map<String, String> addresses) {
        StringJoiner name = new StringJoiner(".");
        int end = HEADER;
        for (; query[end] != 0; end += query[end] + 1) {
            name.add(new String(query, end + 1, query[end], US_ASCII));
        }
        String address = addresses.get(name.toString());
        HexFormat hex = HexFormat.of();
        String header = hex.formatHex(query, 0, 2) + (address == null ? "818300010000" : "818000010001") + "00000000";
        String record = address == null
                ? ""
                : "c00c000100010000003c0004"
                        + hex.formatHex(InetAddress.ofLiteral(address).getAddress());
        return hex.parseHex(header + hex.formatHex(query, HEADER, end + 5) + record);
    }

    @Override
    public void close() {
        socket.close();
    }
}
