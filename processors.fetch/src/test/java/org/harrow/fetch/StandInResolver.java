package org.harrow.fetch;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** A DNS server on loopback. It fails for servfail.test, ignores silent.test, and denies what it was not told. */
final class StandInResolver implements AutoCloseable {
    final List<String> asked = new CopyOnWriteArrayList<>();
    final Map<String, InetAddress> addresses = new ConcurrentHashMap<>();
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"));

    StandInResolver() throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    answerOne();
                }
            } catch (IOException _) {
                // The test has closed the resolver.
            }
        });
    }

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    private void answerOne() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
        socket.receive(packet);
        Message message = new Message(Arrays.copyOf(packet.getData(), packet.getLength()));
        Name name = message.getQuestion().getName();
        String host = name.toString(true);
        asked.add(host);
        message.getHeader().setFlag(Flags.QR);
        InetAddress address = addresses.get(host);
        boolean wantsIpv4 = message.getQuestion().getType() == Type.A;
        if (address == null) {
            message.getHeader().setRcode(host.equals("servfail.test") ? Rcode.SERVFAIL : Rcode.NXDOMAIN);
        } else if (wantsIpv4 == (address instanceof Inet4Address)) {
            message.addRecord(
                    wantsIpv4
                            ? new ARecord(name, DClass.IN, 60, address)
                            : new AAAARecord(name, DClass.IN, 60, address),
                    Section.ANSWER);
        }
        if (!host.equals("silent.test")) {
            packet.setData(message.toWire());
            socket.send(packet);
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
