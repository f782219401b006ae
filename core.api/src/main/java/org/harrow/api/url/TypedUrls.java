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

    static WebUrl parseListed(String item) {
        String text = strip(item);
        WebUrl url = parse(text);
        String host = url.host();
        for (int i = 0; i < host.length() && !url.hasIpHost(); i++) {
            char c = host.charAt(i);
            if (!Character.isLetterOrDigit(c) && c != '.' && c != '-' && c != '_') {
                throw new InvalidUrlException("this is not a host name", host);
            }
        }
        if (!text.regionMatches(true, 0, url.scheme() + ":", 0, url.scheme().length() + 1)) {
            boolean named = host.indexOf('.') > 0 || host.equals("localhost") || url.port() != 80;
            if (!(url.hasIpHost() ? text.contains(host) : named)
                    || !url.username().isEmpty()) {
                throw new InvalidUrlException(
                        "this does not look like a URL; if it is one, start it with http://", text);
            }
        }
        return url;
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
