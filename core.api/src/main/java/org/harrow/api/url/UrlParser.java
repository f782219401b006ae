package org.harrow.api.url;

import java.nio.charset.Charset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One run of the URL Standard's basic parser. It cuts the reference at its delimiters instead of stepping through the
 * standard's states, so that plain ASCII, which is nearly all there is, is copied in whole runs.
 */
final class UrlParser {
    private static final int MAX_PORT = 65535;

    private final String input;
    private final Charset queryEncoding;
    private final StringBuilder out;

    /** Where the input's path ends and its query, if any, begins. */
    private final int inputPathEnd;

    /** Where the input's query ends and its fragment, if any, begins. */
    private final int inputQueryEnd;

    private String scheme = "";
    private String userinfo = "";
    private String host = "";
    private int port = -1;
    private int pathStart;

    private UrlParser(String input, int baseLength, Charset queryEncoding) {
        this.input = input;
        this.queryEncoding = queryEncoding;
        out = new StringBuilder(baseLength + input.length() + 1);
        inputQueryEnd = indexOr(input.indexOf('#'), input.length());
        inputPathEnd = indexOr(input.indexOf('?', 0, inputQueryEnd), inputQueryEnd);
    }

    static WebUrl parse(String reference, @Nullable WebUrl base, Charset queryEncoding) {
        String input = withoutTabsAndNewlines(reference.trim());
        checkLength(input.length(), input);
        return new UrlParser(input, base == null ? 0 : base.toString().length(), queryEncoding).parse(base);
    }

    /** The index of the colon that ends the text's scheme, or -1 if it has none. */
    static int schemeEnd(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            if (!letter && !(i > 0 && ((c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.'))) {
                return c == ':' && i > 0 ? i : -1;
            }
        }
        return -1;
    }

    private WebUrl parse(@Nullable WebUrl base) {
        int colon = schemeEnd(input);
        if (colon < 0) {
            if (base == null || (!base.isHttp() && !input.startsWith("#"))) {
                throw invalid("the URL has no scheme, such as https://");
            }
            return relative(base, 0);
        }
        scheme = scheme(colon);
        if (!WebUrl.isHttp(scheme)) {
            return opaque(colon + 1);
        }
        return base != null && base.scheme().equals(scheme) ? relative(base, colon + 1) : absolute(colon + 1);
    }

    private String scheme(int colon) {
        if (colon == 5 && input.regionMatches(true, 0, "https", 0, 5)) {
            return "https";
        }
        if (colon == 4 && input.regionMatches(true, 0, "http", 0, 4)) {
            return "http";
        }
        return input.substring(0, colon).toLowerCase(Locale.ROOT);
    }

    private WebUrl relative(WebUrl base, int from) {
        scheme = base.scheme();
        if (isSlash(from) && isSlash(from + 1)) {
            return absolute(from);
        }
        userinfo = base.userinfo();
        host = base.host();
        port = base.port();
        pathStart = base.pathStart();
        String text = base.toString();
        if (from == inputPathEnd) {
            out.append(text, 0, from == inputQueryEnd ? base.queryEnd() : base.pathEnd());
            return finish(base.pathEnd());
        }
        boolean fromRoot = isSlash(from);
        out.append(text, 0, (fromRoot ? pathStart : text.lastIndexOf('/', base.pathEnd() - 1)) + 1);
        appendSegments(fromRoot ? from + 1 : from);
        return finish(out.length());
    }

    private WebUrl absolute(int from) {
        int start = from;
        while (isSlash(start)) {
            start++;
        }
        int end = nextSlash(start);
        out.append(scheme).append("://");
        appendHostAndPort(takeUserinfo(start, end), end);
        pathStart = out.length();
        out.append('/');
        appendSegments(Math.min(end + 1, inputPathEnd));
        return finish(out.length());
    }

    /** Other schemes are never fetched, so they are only made safe to log: no spaces, controls or passwords. */
    private WebUrl opaque(int from) {
        out.append(scheme).append(':');
        pathStart = out.length();
        int start = from;
        if (input.startsWith("//", from)) {
            out.append("//");
            start = takeUserinfo(from + 2, indexOr(input.indexOf('/', from + 2, inputPathEnd), inputPathEnd));
        }
        EncodeSet.OPAQUE.append(out, input, start, inputPathEnd);
        if (scheme.equals("dns")) {
            host = out.substring(pathStart).toLowerCase(Locale.ROOT);
        }
        return finish(out.length());
    }

    /** Reads the user name and password of an authority, and returns where its host begins. */
    private int takeUserinfo(int from, int to) {
        if (input.indexOf('@', from, to) < 0) {
            return from;
        }
        int at = input.lastIndexOf('@', to - 1);
        int colon = indexOr(input.indexOf(':', from, at), at);
        var encoded = new StringBuilder();
        EncodeSet.USERINFO.append(encoded, input, from, colon);
        if (colon + 1 < at) {
            EncodeSet.USERINFO.append(encoded.append(':'), input, colon + 1, at);
        }
        userinfo = encoded.toString();
        return at + 1;
    }

    private void appendHostAndPort(int from, int to) {
        int afterAddress = input.startsWith("[", from) ? indexOr(input.indexOf(']', from, to), to) : from;
        int colon = indexOr(input.indexOf(':', afterAddress, to), to);
        String parsed = Hosts.parse(input.substring(from, colon));
        if (parsed == null) {
            throw invalid(from == colon ? "the URL has no host" : "the host is not a valid name or address");
        }
        host = parsed;
        out.append(host);
        int defaultPort = scheme.equals("https") ? 443 : 80;
        long number = colon + 1 < to ? Ipv4.digits(input, colon + 1, to, 10) : defaultPort;
        if (number < 0 || number > MAX_PORT) {
            throw invalid("the port is not a number from 0 to " + MAX_PORT);
        }
        port = (int) number;
        if (port != defaultPort) {
            out.append(':').append(port);
        }
    }

    /** Adds the input's path to an output that ends in a slash, as it does again before each segment. */
    private void appendSegments(int from) {
        int start = from;
        while (input.startsWith("../", start)) {
            start = appendSegment(start);
        }
        if (isPlainPath(start)) {
            out.append(input, start, inputPathEnd);
            return;
        }
        while (start < inputPathEnd) {
            start = appendSegment(start);
        }
    }

    private boolean isPlainPath(int from) {
        char previous = '/';
        for (int i = from; i < inputPathEnd; i++) {
            char c = input.charAt(i);
            if (!EncodeSet.PATH.isPlain(c) || c == '\\' || (previous == '/' && (c == '.' || c == '%'))) {
                return false;
            }
            previous = c;
        }
        return true;
    }

    /** Returns where the next segment begins. */
    private int appendSegment(int start) {
        int end = nextSlash(start);
        int dots = dots(start, end);
        if (dots == 2 && out.length() > pathStart + 1) {
            out.setLength(out.lastIndexOf("/", out.length() - 2) + 1);
        } else if (dots != 1 && dots != 2) {
            EncodeSet.PATH.append(out, input, start, end);
            if (end < inputPathEnd) {
                out.append('/');
            }
        }
        return end + 1;
    }

    /** The number of dots, plain or encoded, in a segment that has nothing else; otherwise 0. */
    private int dots(int from, int to) {
        int dots = 0;
        for (int i = from; i < to; dots++) {
            if (input.charAt(i) == '.') {
                i++;
            } else if (input.regionMatches(true, i, "%2e", 0, 3)) {
                i += 3;
            } else {
                return 0;
            }
        }
        return dots;
    }

    private WebUrl finish(int pathEnd) {
        if (inputPathEnd < inputQueryEnd) {
            EncodeSet.QUERY.append(out, input, inputPathEnd, inputQueryEnd, queryEncoding);
        }
        int queryEnd = out.length();
        EncodeSet.FRAGMENT.append(out, input, inputQueryEnd, input.length());
        checkLength(out.length() + (userinfo.isEmpty() ? 0 : userinfo.length() + 1), input);
        String text = input.contentEquals(out) ? input : out.toString();
        return new WebUrl(text, scheme, userinfo, host, port, pathStart, pathEnd, queryEnd);
    }

    private boolean isSlash(int index) {
        return index < inputPathEnd && (input.charAt(index) == '/' || input.charAt(index) == '\\');
    }

    private int nextSlash(int from) {
        int index = from;
        while (index < inputPathEnd && !isSlash(index)) {
            index++;
        }
        return index;
    }

    private InvalidUrlException invalid(String reason) {
        return new InvalidUrlException(reason, input);
    }

    private static void checkLength(int length, String input) {
        if (length > WebUrl.MAX_LENGTH) {
            throw new InvalidUrlException("the URL is longer than " + WebUrl.MAX_LENGTH + " characters", input);
        }
    }

    private static String withoutTabsAndNewlines(String text) {
        return text.replace("\t", "").replace("\n", "").replace("\r", "");
    }

    private static int indexOr(int index, int fallback) {
        return index < 0 ? fallback : index;
    }
}
