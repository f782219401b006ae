package org.harrow.fetch.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.plugin.Headers;
import org.harrow.api.spi.PageRequest;
import org.harrow.fetch.Masked;

/** What is taken over from a request that a browser has made. */
final class PageRequests {
    /** Identity, secrets and framing are the fetcher's own, and the archive wants whole responses. */
    private static final Set<String> NOT_TAKEN = Set.of(
            "host",
            "user-agent",
            "accept-encoding",
            "authorization",
            "proxy-authorization",
            "cookie",
            "connection",
            "keep-alive",
            "te",
            "upgrade",
            "expect",
            "content-length",
            "transfer-encoding",
            "range",
            "if-range",
            "if-none-match",
            "if-modified-since");

    private PageRequests() {}

    static void addHeaders(PageRequest asked, Request request) {
        for (Headers.Field field : asked.headers().fields()) {
            String name = field.name().toLowerCase(Locale.ROOT);
            if (!NOT_TAKEN.contains(name) && !name.startsWith("sec-ch-")) {
                request.set(field.name(), field.value());
            }
        }
    }

    /** As in browsers, POST and PUT declare a length even if it is 0. */
    static Optional<Masked> body(PageRequest asked) throws IOException {
        if (asked.body().size() == 0
                && !asked.method().equals("POST")
                && !asked.method().equals("PUT")) {
            return Optional.empty();
        }
        try (InputStream in = asked.body().open()) {
            return Optional.of(Masked.open(new String(in.readAllBytes(), ISO_8859_1)));
        }
    }
}
