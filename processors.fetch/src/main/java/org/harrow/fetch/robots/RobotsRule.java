package org.harrow.fetch.robots;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * An Allow or Disallow line. crawler-commons reads the lines, but its matcher does not say which one decided, and lets
 * {@code Disallow: /index.html} forbid {@code /} too.
 *
 * @param pattern with its percent-encoding normalized; {@code *} is any text, and a final {@code $} is the end
 */
record RobotsRule(String pattern, boolean allows) {
    /** Reserved characters that separate nothing in a query, where RFC 9309 takes them and their escapes as equal. */
    private static final Pattern ESCAPED_DATA = Pattern.compile("%(?:2[1789CF]|3A|40)");

    /** A normalized pattern or target, with one spelling for the data in its query. */
    static String withPlainQuery(String text) {
        int query = text.indexOf('?');
        if (query < 0 || text.indexOf('%', query) < 0) {
            return text;
        }
        return text.substring(0, query)
                + ESCAPED_DATA
                        .matcher(text.substring(query))
                        .replaceAll(escape -> Character.toString(HexFormat.fromHexDigits(escape.group(), 1, 3)));
    }

    /** Without a question mark a pattern is about paths, where an escaped slash is not a slash. */
    boolean namesQuery() {
        return pattern.indexOf('?') >= 0;
    }

    /** Whether it covers a path and query whose own {@code *} and {@code $} are percent-encoded. */
    boolean matches(String target) {
        boolean anchored = pattern.endsWith("$");
        int end = pattern.length() - (anchored ? 1 : 0);
        int star = pattern.indexOf('*');
        if (star < 0) {
            return target.regionMatches(0, pattern, 0, end) && (!anchored || target.length() == end);
        }
        if (!target.regionMatches(0, pattern, 0, star)) {
            return false;
        }
        int position = star;
        for (int next = pattern.indexOf('*', star + 1); next >= 0; next = pattern.indexOf('*', star + 1)) {
            int found = target.indexOf(pattern.substring(star + 1, next), position);
            if (found < 0) {
                return false;
            }
            position = found + next - star - 1;
            star = next;
        }
        String last = pattern.substring(star + 1, end);
        return anchored
                ? target.endsWith(last) && target.length() - last.length() >= position
                : target.indexOf(last, position) >= 0;
    }

    @Override
    public String toString() {
        return (allows ? "Allow: " : "Disallow: ") + pattern;
    }
}
