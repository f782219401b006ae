package org.harrow.heritrix.rest;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/** The challenges given out lately, and the answers used up. Any thread may call it. */
final class Nonces {
    private static final Duration LIFE = Duration.ofMinutes(5);
    private static final int MAX_ANSWERS = 10_000;

    private final SecureRandom random = new SecureRandom();
    private final Set<String> answers = new HashSet<>();
    private String current = "";
    private String previous = "";
    private Instant since = Instant.MIN;

    /** All clients share one, so that asking for many uses no memory. */
    synchronized String issue() {
        age();
        return current;
    }

    synchronized boolean isFresh(String nonce) {
        age();
        return !nonce.isEmpty() && (nonce.equals(current) || nonce.equals(previous));
    }

    /** When too many answers are remembered, they are forgotten together with the nonces that they answer. */
    synchronized boolean isFirstUse(String answer) {
        if (answers.size() >= MAX_ANSWERS) {
            answers.clear();
            since = Instant.MIN;
        }
        return answers.add(answer);
    }

    private void age() {
        Instant now = Instant.now();
        if (since.plus(LIFE).isBefore(now)) {
            byte[] bytes = new byte[16];
            random.nextBytes(bytes);
            previous = since.plus(LIFE.multipliedBy(2)).isBefore(now) ? "" : current;
            current = HexFormat.of().formatHex(bytes);
            since = now;
        }
    }
}
