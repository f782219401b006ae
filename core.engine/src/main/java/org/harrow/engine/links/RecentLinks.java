package org.harrow.engine.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.url.WebUrl;

/**
 * Links that were dealt with lately. Most links on a page were on an earlier one too, and this spares them the rules and
 * the database. It may forget a link. It knows them by 64 bits, salted so that a site cannot aim at a
 * match; a new link is then far less likely to be mistaken here than in the seen set. Any thread may use it.
 */
final class RecentLinks {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Fingerprints, since the collector would have to copy every URL that is kept. */
    private final AtomicLongArray slots;

    private final int bits;
    private volatile long salt;

    /** Has room for 2^bits links, of eight bytes each. */
    RecentLinks(int bits) {
        this.bits = bits;
        slots = new AtomicLongArray(1 << bits);
        clear();
    }

    boolean contains(WebUrl url, char hop) {
        return slots.get(slot(url, hop)) == fingerprint(url, hop);
    }

    /** Returns whether it is new. */
    boolean add(Candidate candidate) {
        String letters = candidate.hops().letters();
        char hop = letters.isEmpty() ? '-' : letters.charAt(letters.length() - 1);
        long fingerprint = fingerprint(candidate.url(), hop);
        return slots.getAndSet(slot(candidate.url(), hop), fingerprint) != fingerprint;
    }

    /** Another salt makes every fingerprint so far meaningless. */
    void clear() {
        salt = new SecureRandom().nextLong();
    }

    private int slot(WebUrl url, char hop) {
        return ((url.href().hashCode() + hop) * 0x9E3779B9) >>> (Integer.SIZE - bits);
    }

    private long fingerprint(WebUrl url, char hop) {
        ByteBuffer href = ByteBuffer.wrap(url.href().getBytes(UTF_8));
        long hash = mix(salt ^ ((long) href.remaining() << Character.SIZE | hop));
        while (href.remaining() >= Long.BYTES) {
            hash = mix(hash ^ href.getLong());
        }
        long rest = 0;
        while (href.hasRemaining()) {
            rest = rest << Byte.SIZE | Byte.toUnsignedInt(href.get());
        }
        return mix(hash ^ rest);
    }

    private static long mix(long value) {
        return value * MULTIPLIER ^ Math.unsignedMultiplyHigh(value, MULTIPLIER);
    }
}
