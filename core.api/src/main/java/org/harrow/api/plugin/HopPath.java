package org.harrow.api.plugin;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The hops from a seed to a URI. Immutable.
 *
 * @param dropped how many early hops are no longer spelt out
 * @param letters the last hops, 50 at most
 */
public record HopPath(int dropped, String letters) {
    /** A seed's path. */
    public static final HopPath EMPTY = new HopPath(0, "");

    private static final int MAX_LETTERS = 50;
    private static final Pattern WRITTEN = Pattern.compile("(?:(\\d{1,9})\\+)?([LEXRPIMS]*)");

    /** Reads what {@link #toString} wrote, or throws IllegalArgumentException. */
    public static HopPath parse(String text) {
        Matcher path = WRITTEN.matcher(text);
        if (!path.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a hop path, such as LLE");
        }
        return new HopPath(path.group(1) == null ? 0 : Integer.parseInt(path.group(1)), path.group(2));
    }

    public HopPath plus(Hop hop) {
        return letters.length() < MAX_LETTERS
                ? new HopPath(dropped, letters + hop.letter())
                : new HopPath(dropped + 1, letters.substring(1) + hop.letter());
    }

    public int length() {
        return dropped + letters.length();
    }

    public boolean endsWith(Hop hop) {
        return !letters.isEmpty() && letters.charAt(letters.length() - 1) == hop.letter();
    }

    /** How many redirects in a row end the path. */
    public int trailingRedirects() {
        int start = letters.length();
        while (start > 0 && letters.charAt(start - 1) == Hop.REDIRECT.letter()) {
            start--;
        }
        return letters.length() - start;
    }

    /** As in crawl.log: {@code LLE}, or {@code 3+LLL...} past 50 hops. */
    @Override
    public String toString() {
        return dropped == 0 ? letters : dropped + "+" + letters;
    }
}
