package org.harrow.fetch.cookies;

import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.cookie.MalformedCookieException;
import org.apache.hc.client5.http.impl.cookie.BasicClientCookie;
import org.apache.hc.client5.http.impl.cookie.LaxExpiresHandler;
import org.harrow.api.settings.Secret;
import org.harrow.api.url.WebUrl;

/**
 * One cookie. Its value goes back exactly as it came, which HttpClient's parser, in removing quotes, would not allow.
 *
 * @param expires in milliseconds since 1970; a session lasts as long as the launch
 */
record Cookie(String name, String value, String domain, boolean hostOnly, String path, boolean secure, long expires) {
    static final long SESSION = Long.MAX_VALUE;

    /** Browsers' limits on a name and value together, and on an attribute. */
    private static final int MAX_LENGTH = 4096;

    private static final int MAX_ATTRIBUTE = 1024;
    private static final Pattern SECONDS = Pattern.compile("-?\\d+");

    /** Empty if a browser would refuse it; {@code site} is the URL's registrable domain. */
    static Optional<Cookie> parse(String header, WebUrl url, String site, long now) {
        String[] parts = header.split(";", -1);
        int equals = parts[0].indexOf('=');
        String name = parts[0].substring(0, Math.max(equals, 0)).trim();
        String value = parts[0].substring(equals + 1).trim();
        Map<String, String> attributes = new HashMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] attribute = parts[i].split("=", 2);
            if (parts[i].length() <= MAX_ATTRIBUTE) {
                attributes.put(
                        attribute[0].trim().toLowerCase(Locale.ROOT), attribute.length > 1 ? attribute[1].trim() : "");
            }
        }
        String domain = withoutLeadingDot(attributes.getOrDefault("domain", ""));
        String path = attributes.getOrDefault("path", "");
        Cookie cookie = new Cookie(
                name,
                value,
                domain.isEmpty() ? url.host() : domain,
                domain.isEmpty(),
                path.startsWith("/")
                        ? path
                        : url.path().substring(0, Math.max(url.path().lastIndexOf('/'), 1)),
                attributes.containsKey("secure"),
                expiry(attributes, now));
        boolean ownDomain = within(url.host(), cookie.domain) && within(cookie.domain, site);
        return ownDomain && cookie.isWellFormed() ? Optional.of(cookie) : Optional.empty();
    }

    static String withoutLeadingDot(String domain) {
        return domain.substring(domain.startsWith(".") ? 1 : 0).toLowerCase(Locale.ROOT);
    }

    boolean isWellFormed() {
        String pair = name + value;
        return !pair.isEmpty()
                && pair.length() <= MAX_LENGTH
                && pair.chars().noneMatch(c -> (c < ' ' && c != '\t') || c == 0x7f);
    }

    boolean isFor(WebUrl url, long now) {
        String requested = url.path();
        return now < expires
                && (!secure || url.scheme().equals("https"))
                && (hostOnly ? url.host().equals(domain) : within(url.host(), domain))
                && requested.startsWith(path)
                && (requested.length() == path.length()
                        || path.endsWith("/")
                        || requested.charAt(path.length()) == '/');
    }

    boolean replaces(Cookie other) {
        return name.equals(other.name)
                && domain.equals(other.domain)
                && hostOnly == other.hostOnly
                && path.equals(other.path);
    }

    Cookie onlyOverTls() {
        return new Cookie(name, value, domain, hostOnly, path, true, expires);
    }

    int size() {
        return name.length() + value.length() + domain.length() + path.length();
    }

    @Override
    public String toString() {
        return name + "=" + Secret.MASK;
    }

    private static boolean within(String host, String domain) {
        return host.endsWith(domain)
                && (host.length() == domain.length() || host.charAt(host.length() - domain.length() - 1) == '.');
    }

    private static long expiry(Map<String, String> attributes, long now) {
        String maxAge = attributes.getOrDefault("max-age", "");
        if (SECONDS.matcher(maxAge).matches()) {
            // The cast saturates, so a huge age is far away and not negative.
            return (long) (now + 1000 * Double.parseDouble(maxAge));
        }
        try {
            BasicClientCookie dated = new BasicClientCookie("dated", "");
            LaxExpiresHandler.INSTANCE.parse(dated, attributes.getOrDefault("expires", ""));
            return dated.getExpiryInstant() == null
                    ? SESSION
                    : dated.getExpiryInstant().toEpochMilli();
        } catch (MalformedCookieException | DateTimeException _) {
            return SESSION;
        }
    }
}
