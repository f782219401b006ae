package org.harrow.fetch.dns;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import org.harrow.api.bulk.PayloadDigest;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Status;

/**
 * A successful lookup.
 *
 * @param records zone-file lines
 * @param server the resolver that answered; empty if the host is a local name
 */
record Lookup(List<InetAddress> addresses, List<String> records, Duration timeToLive, Optional<InetAddress> server) {
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("yyyyMMddHHmmss").withZone(ZoneOffset.UTC);

    static Lookup local(String host, List<InetAddress> addresses) {
        String owner = host.endsWith(".") ? host : host + ".";
        List<String> records = addresses.stream()
                .map(address -> String.join(
                        "\t",
                        owner,
                        "0",
                        "IN",
                        address instanceof Inet4Address ? "A" : "AAAA",
                        address.getHostAddress()))
                .toList();
        return new Lookup(addresses, records, Duration.ZERO, Optional.empty());
    }

    /** In the text/dns form of RFC 2540: the time of the lookup, and a line for each record. */
    Capture capture(Instant start) {
        byte[] text = (TIMESTAMP.format(start) + "\n" + String.join("\n", records) + "\n").getBytes(US_ASCII);
        Body body = Body.of(ByteBuffer.wrap(text));
        PayloadDigest digest = new PayloadDigest();
        digest.update(text, 0, text.length);
        return new Capture(
                Status.DNS_SUCCESS,
                new Headers(List.of(new Headers.Field("Content-Type", "text/dns"))),
                body,
                digest.finish(),
                body,
                Optional.empty(),
                new Capture.Wire(start, Duration.between(start, Instant.now()), server, Body.EMPTY, body, 0));
    }
}
