package org.harrow.rules.canonical;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes parameters out of a URL's query. */
final class Queries {
    private Queries() {}

    /** The URL without the {@code name=value} pairs that match as a whole. */
    static String without(String url, Pattern unwanted) {
        int mark = url.indexOf('?');
        if (mark < 0) {
            return url;
        }
        Matcher parameter = unwanted.matcher(url);
        var kept = new StringBuilder(url.length()).append(url, 0, mark);
        int start = mark + 1;
        while (start <= url.length()) {
            int ampersand = url.indexOf('&', start);
            int end = ampersand < 0 ? url.length() : ampersand;
            if (!parameter.region(start, end).matches()) {
                kept.append(kept.length() == mark ? '?' : '&').append(url, start, end);
            }
            start = end + 1;
        }
        return kept.length() == url.length() ? url : kept.toString();
    }
}
