package org.harrow.api.url;

import org.jspecify.annotations.Nullable;

/** IPv4 hosts in all the spellings that browsers take: decimal, octal or hexadecimal, in one to four parts. */
final class Ipv4 {
    private static final long TOO_LARGE = 1L << 32;

    private Ipv4() {}

    /** Whether a lowercase domain has to be read as an address. */
    static boolean endsInNumber(String domain) {
        int end = endOfLastPart(domain);
        int start = domain.lastIndexOf('.', end - 1) + 1;
        return start < end
                && (domain.startsWith("0x", start)
                                ? digits(domain, start + 2, end, 16)
                                : digits(domain, start, end, 10))
                        >= 0;
    }

    /** The dotted decimal form, or null if the domain is no address. */
    static @Nullable String parse(String domain) {
        int end = endOfLastPart(domain);
        long address = 0;
        int start = 0;
        for (int bitsLeft = 32; bitsLeft > 0; bitsLeft -= 8) {
            int dot = domain.indexOf('.', start, end);
            long part = number(domain, start, dot < 0 ? end : dot);
            int bits = dot < 0 ? bitsLeft : 8;
            if (part < 0 || part >= 1L << bits) {
                return null;
            }
            address = address << bits | part;
            if (dot < 0) {
                return (address >> 24) + "." + (address >> 16 & 255) + "." + (address >> 8 & 255) + "."
                        + (address & 255);
            }
            start = dot + 1;
        }
        return null;
    }

    private static int endOfLastPart(String domain) {
        return domain.endsWith(".") ? domain.length() - 1 : domain.length();
    }

    private static long number(String text, int from, int to) {
        if (from == to) {
            return -1;
        }
        if (text.startsWith("0x", from)) {
            return digits(text, from + 2, to, 16);
        }
        return digits(text, from, to, text.charAt(from) == '0' ? 8 : 10);
    }

    /** The value of ASCII digits, capped at 2^32; -1 if there is any other character. */
    static long digits(String text, int from, int to, int radix) {
        long value = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            int digit = c < 128 ? Character.digit(c, radix) : -1;
            if (digit < 0) {
                return -1;
            }
            value = Math.min(value * radix + digit, TOO_LARGE);
        }
        return value;
    }
}
