package org.harrow.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Strings that must not be guessed. */
public final class Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    static String next() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** The time that it takes tells nothing about {@code known}. */
    public static boolean same(String offered, String known) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), known.getBytes(UTF_8));
    }
}
