package org.harrow.api.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An absolute URL, parsed and written as the <a href="https://url.spec.whatwg.org/">URL Standard</a> says, and so as a
 * browser would request it. It is immutable, and all its parts are printable ASCII without spaces.
 *
 * <p>That holds in full for http and https. A URL of any other scheme is opaque: it has a path, perhaps a query and a
 * fragment, and no host, except that {@code dns:example.org} has the host that it names.
 */
public final class WebUrl {
    /** The most characters in a URL, before and after encoding. Common servers refuse a quarter of this. */
    public static final int MAX_LENGTH = 32_768;

    /** The serialization without userinfo, which the three offsets point into. */
    private final String text;

    private final String scheme;
    private final String userinfo;
    private final String host;
    private final int port;
    private final int pathStart;
    private final int pathEnd;
    private final int queryEnd;

    WebUrl(
            String text,
            String scheme,
            String userinfo,
            String host,
            int port,
            int pathStart,
            int pathEnd,
            int queryEnd) {
        this.text = text;
        this.scheme = scheme;
        this.userinfo = userinfo;
        this.host = host;
        this.port = port;
        this.pathStart = pathStart;
        this.pathEnd = pathEnd;
        this.queryEnd = queryEnd;
    }

    /**
     * Parses an absolute URL.
     *
     * @throws InvalidUrlException if it is none, or is longer than {@link #MAX_LENGTH}
     */
    public static WebUrl parse(String url) {
        return UrlParser.parse(url, null, UTF_8);
    }

    /** Like {@link #parse}, for callers that do not need the reason of a failure. */
    public static Optional<WebUrl> tryParse(String url) {
        try {
            return Optional.of(parse(url));
        } catch (InvalidUrlException e) {
            return Optional.empty();
        }
    }

    /**
     * Parses an address as a person types it: stray spaces are dropped, and {@code example.org:8080/x} implies http.
     *
     * @throws InvalidUrlException unless the result is an http or https URL
     */
    public static WebUrl parseTyped(String typed) {
        return TypedUrls.parse(typed);
    }

    /**
     * As {@link #parseTyped}, for an item of a list or a table, which may be no address at all. It refuses the words,
     * numbers and mail addresses that the URL Standard would take for a host.
     *
     * @throws InvalidUrlException unless the text looks like an http or https URL
     */
    public static WebUrl parseListed(String item) {
        return TypedUrls.parseListed(item);
    }

    /**
     * Resolves a link that was found in a UTF-8 document with this base URL.
     *
     * @throws InvalidUrlException if a browser could not follow it either, or it is longer than {@link #MAX_LENGTH}
     */
    public WebUrl resolve(String reference) {
        return resolve(reference, UTF_8);
    }

    /** Like {@link #resolve(String)}, but writes the query in the document's own encoding, as browsers do. */
    public WebUrl resolve(String reference, Charset queryEncoding) {
        return UrlParser.parse(reference, this, queryEncoding);
    }

    /** In lower case, without the colon. */
    public String scheme() {
        return scheme;
    }

    /** Whether the scheme is http or https. */
    public boolean isHttp() {
        return isHttp(scheme);
    }

    /** A lowercase ASCII name, a dotted IPv4 address, an IPv6 address in brackets, or empty if the URL is opaque. */
    public String host() {
        return host;
    }

    /** Whether the host is an address and not a name. */
    public boolean hasIpHost() {
        return host.startsWith("[") || Ipv4.endsInNumber(host);
    }

    /** The port to connect to, written or not; -1 if the URL is opaque. */
    public int port() {
        return port;
    }

    /** The host, and the port unless it is the scheme's default: the value of a Host header. */
    public String authority() {
        return hasWrittenPort() ? text.substring(scheme.length() + 3, pathStart) : host;
    }

    /** Such as {@code https://example.org:8443}. An opaque URL has no origin, and gives its scheme, colon and host. */
    public String origin() {
        return isHttp() ? text.substring(0, pathStart) : scheme + ":" + host;
    }

    /** Percent-encoded. It starts with a slash, unless the URL is opaque. */
    public String path() {
        return text.substring(pathStart, pathEnd);
    }

    /** What follows the question mark, which may be nothing. */
    public Optional<String> query() {
        return pathEnd < queryEnd ? Optional.of(text.substring(pathEnd + 1, queryEnd)) : Optional.empty();
    }

    /** What follows the number sign, which may be nothing. */
    public Optional<String> fragment() {
        return queryEnd < text.length() ? Optional.of(text.substring(queryEnd + 1)) : Optional.empty();
    }

    /** The path and query, as they go into a request line. */
    public String requestTarget() {
        return text.substring(pathStart, queryEnd);
    }

    /** Percent-encoded; empty if there is none. */
    public String username() {
        int colon = userinfo.indexOf(':');
        return colon < 0 ? userinfo : userinfo.substring(0, colon);
    }

    /** Percent-encoded; empty if there is none. */
    public String password() {
        int colon = userinfo.indexOf(':');
        return colon < 0 ? "" : userinfo.substring(colon + 1);
    }

    /** This very instance if it has no fragment. */
    public WebUrl withoutFragment() {
        return queryEnd == text.length()
                ? this
                : new WebUrl(text.substring(0, queryEnd), scheme, userinfo, host, port, pathStart, pathEnd, queryEnd);
    }

    /** The whole URL, <b>with any password</b>, for storing it: parsing this gives an equal URL. */
    public String href() {
        return userinfo.isEmpty() ? text : scheme + "://" + userinfo + "@" + text.substring(scheme.length() + 3);
    }

    /** The URL without user name and password, for logs, archives and people. */
    @Override
    public String toString() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WebUrl url && text.equals(url.text) && userinfo.equals(url.userinfo);
    }

    @Override
    public int hashCode() {
        return text.hashCode() ^ userinfo.hashCode();
    }

    static boolean isHttp(String scheme) {
        return scheme.equals("https") || scheme.equals("http");
    }

    boolean hasWrittenPort() {
        return pathStart > scheme.length() + 3 + host.length();
    }

    String userinfo() {
        return userinfo;
    }

    int pathStart() {
        return pathStart;
    }

    int pathEnd() {
        return pathEnd;
    }

    int queryEnd() {
        return queryEnd;
    }
}
