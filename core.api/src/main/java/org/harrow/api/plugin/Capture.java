package org.harrow.api.plugin;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * What a fetch brought. Its bodies can be read until the visit ends. A DNS lookup has {@link Status#DNS_SUCCESS}, the
 * Content-Type {@code text/dns}, and its records as payload.
 *
 * @param payload the body without chunking, still in its content coding
 * @param payloadDigest {@code sha1:} and the Base32 digest of the payload
 * @param content the payload without its content coding, decoded on first use: what extractors read
 * @param truncation why the response is incomplete, if it is
 */
public record Capture(
        int status,
        Headers headers,
        Body payload,
        String payloadDigest,
        Body content,
        Optional<Truncation> truncation,
        Wire wire) {

    /** The reasons of WARC-Truncated. */
    public enum Truncation {
        LENGTH,
        TIME,
        DISCONNECT
    }

    /**
     * The exchange as it crossed the network, secrets masked.
     *
     * @param address the server's; for a DNS lookup, the resolver's; empty behind a proxy
     * @param headLength how many bytes of {@code response} are status line and headers
     */
    public record Wire(
            Instant start,
            Duration duration,
            Optional<InetAddress> address,
            Body request,
            Body response,
            int headLength) {}

    /** The Content-Type in lower case without parameters, such as {@code text/html}; "" if there is none. */
    public String mediaType() {
        return mediaTypeOf(headers.first("Content-Type").orElse(""));
    }

    /** The {@link #mediaType} of a Content-Type. */
    public static String mediaTypeOf(String contentType) {
        String type = contentType.strip();
        int end = 0;
        while (end < type.length() && type.charAt(end) > ' ' && type.charAt(end) != ';' && type.charAt(end) != ',') {
            end++;
        }
        return type.substring(0, end).toLowerCase(Locale.ROOT);
    }

    /** Whether the status is 2xx. */
    public boolean isSuccess() {
        return status / 100 == 2;
    }
}
