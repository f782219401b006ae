package org.harrow.engine.frontier;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.harrow.api.plugin.Candidate;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Table;
import org.harrow.engine.state.Unpacker;

/**
 * Every URL that has been queued, by its canonical form. The form itself is the key, so there are no false matches, and
 * the links of one page lie close together on disk. Guarded by the frontier's lock.
 *
 * <p>A queued URL may be found again with a stronger claim: a guess as a link, a link as an embed. It is then queued
 * again, and the weaker entry is dropped when its turn comes.
 */
final class SeenSet {
    static final int GUESS = 1;
    static final int LINK = 2;
    static final int EMBED = 3;
    static final int SEED = 4;
    static final int DONE = 5;

    private static final int MAX_KEY = 200;
    private static final Mark UNSEEN = new Mark(0, 0);

    /**
     * What is known of a URL.
     *
     * @param seedId of the seed with this URL; negated if it is only where that seed redirected to; else 0
     */
    record Mark(int claim, long seedId) {
        private byte[] pack() {
            return new Packer().number(claim).number(seedId).toBytes();
        }
    }

    private final Table table;

    SeenSet(CrawlState state) {
        this.table = state.table("seen");
    }

    static int claimOf(Candidate candidate) {
        if (candidate.isSeed() || candidate.isSeedRedirect()) {
            return SEED;
        }
        return switch (candidate.role()) {
            case GUESS -> GUESS;
            case PAGE, SITEMAP -> LINK;
            case EMBED, PREREQUISITE -> EMBED;
        };
    }

    Mark get(String seenKey) {
        byte[] value = table.get(key(seenKey));
        if (value == null) {
            return UNSEEN;
        }
        Unpacker in = new Unpacker(value);
        return new Mark(in.integer(), in.number());
    }

    /** Marks a URL that is new; returns what was known of it before. */
    Mark markIfNew(String seenKey, Mark mark) {
        return table.putIfAbsent(key(seenKey), mark.pack()) ? UNSEEN : get(seenKey);
    }

    void put(String seenKey, Mark mark) {
        table.put(key(seenKey), mark.pack());
    }

    void forget(String seenKey) {
        table.remove(key(seenKey));
    }

    /** The tail of a very long form is replaced by its SHA-256. */
    private static byte[] key(String seenKey) {
        byte[] whole = Keys.of(seenKey);
        if (whole.length <= MAX_KEY) {
            return whole;
        }
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(whole);
            return ByteBuffer.allocate(MAX_KEY + 1)
                    .put(whole, 0, MAX_KEY + 1 - digest.length)
                    .put(digest)
                    .array();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
