package org.harrow.fetch.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.harrow.api.plugin.Status;
import org.harrow.fetch.FetchFault;

/** Opens connections: TCP, then any tunnel, then any TLS. Any thread may use it. */
final class Dialer {
    private final Tls tls;

    Dialer(Path jobDirectory) {
        tls = new Tls(jobDirectory);
    }

    /** Connects to the address, or to the route's proxy if there is none. */
    Connection dial(Route route, Optional<InetAddress> address, Transfer transfer) throws FetchFault {
        try {
            try {
                return open(route, address, transfer, Optional.empty());
            } catch (Tls.Unverified e) {
                if (route.verify()) {
                    throw FetchFault.forGood(
                            Status.CONNECT_FAILED,
                            "the TLS certificate of %s is not valid: %s; to capture the site anyway, set %s to false for the job or in a sheet, or add its issuer to %s"
                                    .formatted(route.host(), e.getMessage(), Tls.VERIFY, Tls.TRUST));
                }
                return open(route, address, transfer, Optional.ofNullable(e.getMessage()));
            }
        } catch (IOException e) {
            throw fault(route, transfer, e);
        }
    }

    private Connection open(Route route, Optional<InetAddress> address, Transfer transfer, Optional<String> tlsProblem)
            throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            transfer.begin(socket, true);
            socket.setTcpNoDelay(true);
            if (address.isPresent()) {
                socket.connect(new InetSocketAddress(address.get(), route.port()));
            } else {
                ProxyServer proxy = route.proxy().orElseThrow();
                socket.connect(new InetSocketAddress(proxy.host(), proxy.port()));
                Tunnels.open(socket, proxy, route);
            }
            Socket outer = route.secure() ? tls.handshake(socket, route, tlsProblem.isEmpty()) : socket;
            return new Connection(route, address, socket, outer.getInputStream(), outer.getOutputStream(), tlsProblem);
        } catch (IOException | RuntimeException e) {
            Connection.close(socket);
            throw e;
        }
    }

    private static FetchFault fault(Route route, Transfer transfer, IOException failure) {
        Optional<String> overrun = transfer.overrun();
        if (overrun.isPresent()) {
            return FetchFault.forNow(Status.TIMEOUT, route + ": " + overrun.get());
        }
        // An SSLException that wraps another IOException is a connection that broke during the handshake.
        if (failure instanceof SSLException && !(failure.getCause() instanceof IOException)) {
            return FetchFault.forGood(
                    Status.CONNECT_FAILED, "the TLS handshake with " + route + " failed: " + failure.getMessage());
        }
        String problem =
                failure instanceof UnknownHostException ? "the proxy's host is unknown" : FetchFault.describe(failure);
        return FetchFault.forNow(Status.CONNECT_FAILED, "could not connect to " + route + ": " + problem);
    }
}
