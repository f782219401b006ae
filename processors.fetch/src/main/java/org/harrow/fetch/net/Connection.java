package org.harrow.fetch.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Optional;

/**
 * An open connection. One thread at a time may use it.
 *
 * @param address the server's; empty behind a proxy
 * @param socket the TCP socket under any TLS, which can be closed from any thread without blocking
 * @param tlsProblem what is wrong with the certificate, where {@code tls.verify} lets that pass
 */
public record Connection(
        Route route,
        Optional<InetAddress> address,
        Socket socket,
        InputStream in,
        OutputStream out,
        Optional<String> tlsProblem) {

    static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException _) {
            // The socket is released either way.
        }
    }

    void close() {
        close(socket);
    }

    /** Bytes that arrived unasked would be taken for the next response. */
    boolean isQuiet() {
        try {
            return in.available() == 0
                    && (!route.secure() || socket.getInputStream().available() == 0);
        } catch (IOException _) {
            return false;
        }
    }
}
