package org.harrow.rules.traps;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.harrow.api.url.WebUrl;

/** Splits text and URLs into words and numbers. A "number" is any token with a digit, so ids and nonces are too. */
final class Tokens {
    private static final Pattern ESCAPE = Pattern.compile("%(?:25){0,100}[0-7]\\p{XDigit}");

    private enum Kind {
        ASCII,
        OTHER_SCRIPT,
        DELIMITER;

        static Kind of(char c) {
            if (c > 0x7f) {
                return c == 0xa0 ? DELIMITER : OTHER_SCRIPT;
            }
            return Character.isLetterOrDigit(c) ? ASCII : DELIMITER;
        }
    }

    private Tokens() {}

    /** Other scripts are kept apart from ASCII, because some write no space around a number. */
    static List<String> ofText(String written) {
        String text = written.toLowerCase(Locale.ROOT);
        List<String> tokens = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end) {
            Kind kind = Kind.of(text.charAt(start));
            end = start + 1;
            while (end < text.length() && Kind.of(text.charAt(end)) == kind) {
                end++;
            }
            if (kind != Kind.DELIMITER) {
                tokens.add(text.substring(start, end));
            }
        }
        return tokens;
    }

    /** Escaped delimiters part tokens like plain ones, so that a URL inside a query reads as it does outside. */
    static List<String> ofTarget(WebUrl url) {
        String target = url.requestTarget();
        return ofText(target.indexOf('%') < 0 ? target : ESCAPE.matcher(target).replaceAll(" "));
    }

    static boolean isNumber(String token) {
        return hasDigit(token, 0, token.length());
    }

    /** Where the first number of an ASCII text begins, or its length if it has none. */
    static int firstNumber(String text) {
        int start = 0;
        while (start < text.length() && !hasDigit(text, start, tokenEnd(text, start))) {
            start = Math.max(start + 1, tokenEnd(text, start));
        }
        return start;
    }

    /** Whether two ASCII texts differ, but only in their numbers. It allocates nothing, since it sees every link. */
    static boolean differInNumbersOnly(String one, String other) {
        int i = 0;
        int j = 0;
        while (i < one.length() && j < other.length()) {
            int end = Math.max(i + 1, tokenEnd(one, i));
            int otherEnd = Math.max(j + 1, tokenEnd(other, j));
            boolean same = end - i == otherEnd - j && one.regionMatches(i, other, j, end - i);
            if (!same && !(hasDigit(one, i, end) && hasDigit(other, j, otherEnd))) {
                return false;
            }
            i = end;
            j = otherEnd;
        }
        return i == one.length() && j == other.length() && !one.equals(other);
    }

    private static int tokenEnd(String text, int start) {
        int end = start;
        while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean hasDigit(String text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
