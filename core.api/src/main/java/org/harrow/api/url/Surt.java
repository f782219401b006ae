package org.harrow.api.url;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Heritrix's Sort-friendly URI Reordering Transform. It writes a host from the top down, as in
 * {@code http://(org,example,www,)/a/b?c}, so that a domain, a host and a folder are each a prefix of all they hold.
 */
public final class Surt {
    private static final String START = "http://(";
    private static final Pattern LITERAL = Pattern.compile("(?i)(?:https?://)?\\(([^)]*+)(.*)");
    private static final Pattern WITHOUT_PATH = Pattern.compile("(?i)(?:https?:)?/*[^/\\\\?#]*");

    private Surt() {}

    /**
     * The SURT form, with https written as http and without userinfo or fragment. Unlike Heritrix, it keeps the case of
     * path and query. An opaque URL stays as it is.
     */
    public static String of(WebUrl url) {
        String text = url.toString();
        if (!url.isHttp()) {
            return text;
        }
        return appendAuthority(new StringBuilder(text.length() + 4).append(START), url, ':')
                .append(')')
                .append(text, url.pathStart(), url.queryEnd())
                .toString();
    }

    /**
     * The prefix that a scope directive (without its sign) or a sheet's match stands for. Test it with {@link #covers}.
     *
     * <ul>
     *   <li>A URL, with or without scheme, is cut after its path's last slash: {@code example.org/shop/cart} gives
     *       {@code http://(org,example,)/shop/}.
     *   <li>A host with no slash or port after it includes its subdomains and all ports: {@code http://(org,example,}.
     *   <li>A literal SURT prefix is taken as it is, with its host in lower case and https written as http.
     * </ul>
     *
     * @throws InvalidUrlException if the line is none of these
     */
    public static String prefixOf(String line) {
        String text = TypedUrls.strip(line);
        var literal = LITERAL.matcher(text);
        if (literal.matches()) {
            return START + literal.group(1).toLowerCase(Locale.ROOT) + literal.group(2);
        }
        WebUrl url = WebUrl.parseTyped(text);
        StringBuilder prefix = appendAuthority(new StringBuilder(START), url, ':');
        if (url.hasWrittenPort() || !WITHOUT_PATH.matcher(text).matches()) {
            String path = url.path();
            prefix.append(')').append(path, 0, path.lastIndexOf('/') + 1);
        }
        return prefix.toString();
    }

    /** Whether a SURT starts with a prefix. An IPv4 address has no closing comma, yet 10.0.0.1 does not cover 10.0.0.12. */
    public static boolean covers(String prefix, String surt) {
        if (!surt.startsWith(prefix)) {
            return false;
        }
        int end = prefix.length();
        boolean splitsNumber = end > 0
                && end < surt.length()
                && Character.isDigit(surt.charAt(end - 1))
                && Character.isDigit(surt.charAt(end));
        return !splitsNumber || prefix.indexOf(')') >= 0;
    }

    /**
     * The name of the URL's queue, which http and https share: {@code org,example,www,} or {@code org,example,#8080}. A
     * {@code dns:} URL gets its host's, and any other opaque URL {@code default...}.
     */
    public static String queueKey(WebUrl url) {
        return url.host().isEmpty()
                ? "default..."
                : appendAuthority(new StringBuilder(url.host().length() + 7), url, '#')
                        .toString();
    }

    private static StringBuilder appendAuthority(StringBuilder out, WebUrl url, char beforePort) {
        String host = url.host();
        if (url.hasIpHost()) {
            out.append(host);
        } else {
            // A name with the root's dot at its end is the same name.
            int end = host.length() > 1 && host.endsWith(".") ? host.length() - 1 : host.length();
            while (end >= 0) {
                int dot = host.lastIndexOf('.', end - 1);
                out.append(host, dot + 1, end).append(',');
                end = dot;
            }
        }
        return url.hasWrittenPort() ? out.append(beforePort).append(url.port()) : out;
    }
}
