package org.harrow.engine.links;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.url.WebUrl;
import org.jspecify.annotations.Nullable;

/**
 * Links that were dealt with lately. Most links on a page were on the last one too, and this spares them the rules and
 * the database. It may forget a link, but never mistakes one for another. Any thread may use it.
 */
final class RecentLinks {
    private static final int MAX_LENGTH = 300;
    private static final int BITS = 16;

    private record Link(String url, char hop) {}

    private volatile AtomicReferenceArray<@Nullable Link> slots = new AtomicReferenceArray<>(1 << BITS);

    boolean contains(WebUrl url, char hop) {
        String href = url.href();
        Link link = slots.get(slot(href, hop));
        return link != null && link.hop == hop && link.url.equals(href);
    }

    /** Returns whether it is new. */
    boolean add(Candidate candidate) {
        String letters = candidate.hops().letters();
        char hop = letters.isEmpty() ? '-' : letters.charAt(letters.length() - 1);
        if (contains(candidate.url(), hop)) {
            return false;
        }
        String href = candidate.url().href();
        if (href.length() <= MAX_LENGTH) {
            slots.set(slot(href, hop), new Link(href, hop));
        }
        return true;
    }

    void clear() {
        slots = new AtomicReferenceArray<>(1 << BITS);
    }

    private static int slot(String href, char hop) {
        return ((href.hashCode() + hop) * 0x9E3779B9) >>> (Integer.SIZE - BITS);
    }
}
