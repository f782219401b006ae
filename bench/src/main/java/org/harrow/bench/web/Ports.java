package org.harrow.bench.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Ports for programs that cannot pick their own. */
public final class Ports {
    private Ports() {}

    public static int freeOn(String address) throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.ofLiteral(address))) {
            return probe.getLocalPort();
        }
    }
}
