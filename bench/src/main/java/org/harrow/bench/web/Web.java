package org.harrow.bench.web;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Sites that are being served. All are in 127.77.0.0/16, and every crawler is kept inside that range: real pages link to
 * the outside, and to services on 127.0.0.1 too.
 */
public interface Web extends AutoCloseable {
    /** A regular expression for the addresses. */
    String ADDRESSES = "127\\.77\\.[0-9]+\\.[0-9]+";

    /** The address of the host with this number, counted from 0. */
    static String address(int host) {
        return "127.77." + host / 250 + "." + (host % 250 + 1);
    }

    List<String> seeds();

    /** How many URLs answer 200, where that is known. */
    default OptionalLong pages() {
        return OptionalLong.empty();
    }

    /** Present if the sites use TLS and gzip coding. */
    default Optional<Certificate> certificate() {
        return Optional.empty();
    }

    @Override
    void close() throws IOException;
}
