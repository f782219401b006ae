package org.harrow.rules.scope;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.BitSet;
import org.harrow.api.plugin.Store;
import org.harrow.api.url.Surt;

/**
 * A set of SURT prefixes on disk, behind a bounded cache. A host is the same with and without {@code www.}, and a prefix
 * that ends in {@link #END} stands for one URL alone. Any thread may use it.
 *
 * <p>A URL is tested by looking up its own beginnings, so the cost does not grow with the set. Nearly all prefixes end in
 * a delimiter; the lengths of the others are kept. These lengths, and which delimiters are in use, only ever grow: a
 * stale one costs a lookup and changes no answer.
 */
final class PrefixSet {
    /** A character that is in no URL. */
    static final char END = ' ';

    private static final String START = "http://(";
    private static final String WWW = ",www,";
    private static final String DELIMITERS = ",/?" + END;
    private static final String ENDINGS_KEY = "#endings";
    private static final int DOMAIN_BIT = 0;
    private static final int FIRST_LENGTH_BIT = 128;
    private static final long CACHE_BYTES = 8L << 20;
    private static final int ENTRY_BYTES = 120;
    private static final byte[] NO_VALUE = {};

    private final Store store;

    /** Whether a key is stored; for a key that ends with its host's ")", whether any key starts with it. */
    private final Cache<String, Boolean> known = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, Boolean>weigher((key, _) -> ENTRY_BYTES + key.length())
            .executor(Runnable::run)
            .build();

    /**
     * A bit for whether any prefix leaves its host open, one for each delimiter that ends a prefix, then one for each
     * other prefix's length. Copied on write.
     */
    private volatile BitSet endings;

    PrefixSet(Store store) {
        this.store = store;
        endings = BitSet.valueOf(store.get(ENDINGS_KEY).orElse(NO_VALUE));
    }

    boolean isEmpty() {
        return endings.isEmpty();
    }

    void add(String prefix) {
        String key = key(prefix);
        String host = host(key);
        // A long seed list names the same folder, or folders of a host that is whole in scope, again and again.
        if (isCached(key) || isCached(host + "/")) {
            return;
        }
        noteEnding(key);
        store.put(key, NO_VALUE);
        known.put(key, true);
        forget(host);
    }

    void remove(String prefix) {
        String key = key(prefix);
        store.remove(key);
        known.invalidate(key);
        forget(host(key));
    }

    /** Whether the SURT of an http or https URL starts with a prefix of the set. */
    boolean covers(String surt) {
        if (isEmpty()) {
            return false;
        }
        if (coversDomain(surt)) {
            return true;
        }
        String key = key(surt) + END;
        String host = host(key);
        return hasAnyOn(host) && hasBeginning(key, host.length() + 1, key.length());
    }

    /** Whether any prefix lies on the host of this SURT, or above it. */
    boolean touchesHost(String surt) {
        return !isEmpty() && (coversDomain(surt) || hasAnyOn(host(key(surt))));
    }

    private boolean coversDomain(String surt) {
        if (!endings.get(DOMAIN_BIT)) {
            return false;
        }
        String key = surt.substring(START.length());
        return hasBeginning(key, 0, key.indexOf(')'));
    }

    private boolean hasBeginning(String key, int from, int to) {
        BitSet ends = endings;
        for (int length = from; length <= to; length++) {
            if (ends.get(FIRST_LENGTH_BIT + length) || (length > 0 && ends.get(key.charAt(length - 1)))) {
                String beginning = key.substring(0, length);
                if (known.get(beginning, this::isStored) && Surt.covers(beginning, key)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean hasAnyOn(String host) {
        return known.get(host, _ -> {
            boolean[] found = {false};
            store.scan(host, (_, _) -> {
                found[0] = true;
                return false;
            });
            return found[0];
        });
    }

    private void forget(String host) {
        if (!host.isEmpty()) {
            known.invalidate(host);
        }
    }

    private boolean isStored(String key) {
        return store.get(key).isPresent();
    }

    private boolean isCached(String key) {
        return Boolean.TRUE.equals(known.getIfPresent(key));
    }

    private synchronized void noteEnding(String key) {
        int last = key.isEmpty() ? 0 : key.charAt(key.length() - 1);
        int bit = DELIMITERS.indexOf(last) >= 0 ? last : FIRST_LENGTH_BIT + key.length();
        boolean isDomain = host(key).isEmpty();
        if (!endings.get(bit) || (isDomain && !endings.get(DOMAIN_BIT))) {
            BitSet more = (BitSet) endings.clone();
            more.set(bit);
            more.set(DOMAIN_BIT, isDomain || endings.get(DOMAIN_BIT));
            store.put(ENDINGS_KEY, more.toByteArray());
            endings = more;
        }
    }

    /** Drops the scheme, and the "www" of a closed host. A prefix that is just a closed host gains its slash. */
    private static String key(String surt) {
        int close = surt.indexOf(')');
        int www = close < 0 ? -1 : surt.lastIndexOf(',', close) + 1 - WWW.length();
        String key = www > 0 && surt.startsWith(WWW, www)
                ? surt.substring(START.length(), www + 1) + surt.substring(www + WWW.length())
                : surt.substring(START.length());
        return close == surt.length() - 1 ? key + "/" : key;
    }

    /** A key up to its ")", or nothing if its host is left open. */
    private static String host(String key) {
        return key.substring(0, key.indexOf(')') + 1);
    }
}
