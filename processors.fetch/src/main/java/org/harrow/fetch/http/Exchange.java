package org.harrow.fetch.http;

import java.io.IOException;
import java.util.Optional;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.net.Lease;
import org.harrow.fetch.net.ProxyServer;

/** One request and its response, on one connection. */
final class Exchange {
    private static final int PROXY_LOGIN_REQUIRED = 407;
    private static final int REQUEST_TIMEOUT = 408;

    /** A response, and its headers before any masking. */
    record Response(Capture capture, Headers unmasked) {}

    private final Visit visit;
    private final Lease lease;
    private final ResponseReader reader;
    private boolean reusable;

    Exchange(Visit visit, Lease lease) {
        this.visit = visit;
        this.lease = lease;
        this.reader = new ResponseReader(lease, visit.settings().get(SizeLimits.MAX_HEAD_KIB) << 10);
    }

    /**
     * Sends the request and reads the response.
     *
     * @param signedIn whether the site's cookies are secrets
     * @return empty if the connection was a kept one that had gone stale
     * @throws IOException only if a spool cannot be written
     */
    Optional<Response> run(Request request, boolean signedIn) throws FetchFault, IOException {
        byte[] sent = request.sent();
        Optional<ResponseHead> answered = send(sent);
        if (answered.isEmpty()) {
            return Optional.empty();
        }
        ResponseHead head = answered.get();
        Optional<ProxyServer> forwarder = lease.connection().route().forwarder();
        if (head.status() == PROXY_LOGIN_REQUIRED && forwarder.isPresent()) {
            throw forwarder.get().loginRefused();
        }
        Capture capture = new Download(visit, lease, reader, head)
                .capture(request.hasSecrets() ? request.archived() : sent, signedIn);
        if (isStalledPrerequisite(request, capture)) {
            throw FetchFault.forNow(Status.TIMEOUT, lease.transfer().overrun().orElseThrow());
        }
        reusable = capture.truncation().isEmpty() && head.keepsAlive() && !reader.hasSurplus();
        return Optional.of(new Response(capture, head.headers()));
    }

    boolean leftConnectionReusable() {
        return reusable;
    }

    /** Part of a page is worth keeping. Part of a robots.txt is of no use, and another attempt may bring it whole. */
    private boolean isStalledPrerequisite(Request request, Capture capture) {
        return visit.candidate().role() == Role.PREREQUISITE
                && request.method().equals("GET")
                && capture.isSuccess()
                && capture.truncation().equals(Optional.of(Capture.Truncation.TIME));
    }

    private Optional<ResponseHead> send(byte[] request) throws FetchFault {
        try {
            lease.connection().out().write(request);
            Optional<ResponseHead> head = reader.readHead();
            if (lease.reused()) {
                // Anything but a response is what the last one left behind, or the server's farewell.
                return head.filter(response -> response.status() != REQUEST_TIMEOUT);
            }
            if (head.isEmpty()) {
                throw FetchFault.forGood(Status.CONNECTION_LOST, "the server's answer is not HTTP");
            }
            return head;
        } catch (WireTap.TooLong _) {
            visit.annotate("headerLimit");
            throw FetchFault.forGood(
                    Status.CONNECTION_LOST,
                    "the response's headers are longer than %d KiB (%s)"
                            .formatted(visit.settings().get(SizeLimits.MAX_HEAD_KIB), SizeLimits.MAX_HEAD_KIB));
        } catch (IOException e) {
            Optional<String> overrun = lease.transfer().overrun();
            if (overrun.isPresent()) {
                throw FetchFault.forNow(Status.TIMEOUT, overrun.get());
            }
            if (lease.reused() && reader.hasReceivedNothing() && !visit.isCancelled()) {
                return Optional.empty();
            }
            throw FetchFault.forNow(
                    Status.CONNECTION_LOST, "the connection ended before a response: " + FetchFault.describe(e));
        }
    }
}
