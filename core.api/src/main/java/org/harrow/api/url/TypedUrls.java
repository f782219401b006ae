package org.harrow.api.url;

import java.util.regex.Pattern;

/** Reads addresses as people type and paste them. */
final class TypedUrls {
    private static final Pattern PORT = Pattern.compile(":[0-9]+(?:[/?#]|$)");

    private TypedUrls() {}

    static WebUrl parse(String typed) {
        String text = strip(typed);
        int colon = UrlParser.schemeEnd(text);
        if (colon >= 0 && !PORT.matcher(text).region(colon, text.length()).lookingAt()) {
            WebUrl url = WebUrl.parse(text);
            if (!url.isHttp()) {
                throw new InvalidUrlException("only http and https URLs can be crawled", text);
            }
            return url;
        }
        if (text.startsWith("//")) {
            return WebUrl.parse("http:" + text);
        }
        if (text.isEmpty() || "/\\.".indexOf(text.charAt(0)) >= 0) {
            throw new InvalidUrlException("the URL has no host", text);
        }
        if (text.startsWith("http//") || text.startsWith("https//")) {
            throw new InvalidUrlException("a colon is missing after the scheme", text);
        }
        return WebUrl.parse("http://" + text);
    }

    /** Also drops what comes along from documents and web pages: no-break and zero-width spaces, byte order marks. */
    static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (end > start && isBlank(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }
}
