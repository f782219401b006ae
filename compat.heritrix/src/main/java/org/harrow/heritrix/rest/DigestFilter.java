package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.WebAccess;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** HTTP Digest authentication (RFC 2617, with MD5), which is all that Heritrix's clients speak. */
@Component(property = {"osgi.http.whiteboard.filter.pattern=/engine", "osgi.http.whiteboard.filter.pattern=/engine/*"})
public final class DigestFilter implements Filter {
    /** The attribute of a request that has passed. */
    static final String ADMITTED = DigestFilter.class.getName();

    private static final String REALM = "Authentication Required";
    private static final Pattern PARAMETER =
            Pattern.compile("\\G[\\s,]*+(\\w++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s,]*+))");

    private final WebAccess access;
    private final Nonces nonces = new Nonces();

    @Activate
    public DigestFilter(@Reference WebAccess access) {
        this.access = access;
    }

    @Override
    public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) in;
        HttpServletResponse response = (HttpServletResponse) out;
        Authorization given = Authorization.parse(Objects.requireNonNullElse(request.getHeader("Authorization"), ""));
        if (!nonces.isFresh(given.get("nonce"))) {
            challenge(request, response, !given.get("nonce").isEmpty());
            return;
        }
        WebAccess.Admission admission =
                access.authenticate(request.getRemoteAddr(), (user, password) -> given.proves(request, user, password));
        if (!admission.retryAfter().isZero()) {
            response.setHeader(
                    "Retry-After", String.valueOf(admission.retryAfter().toSeconds() + 1));
            new Refusal(429, "Too many wrong passwords; try again later.").send(response);
        } else if (!admission.granted()) {
            challenge(request, response, false);
        } else if (!given.get("qop").isEmpty() && !nonces.isFirstUse(given.get("response"))) {
            challenge(request, response, true);
        } else {
            request.setAttribute(ADMITTED, true);
            chain.doFilter(request, response);
        }
    }

    private void challenge(HttpServletRequest request, HttpServletResponse response, boolean stale) throws IOException {
        // A client that is still sending would see a broken connection instead of the challenge.
        request.getInputStream().transferTo(OutputStream.nullOutputStream());
        response.setHeader(
                "WWW-Authenticate",
                "Digest realm=\"%s\", nonce=\"%s\", algorithm=MD5, qop=\"auth\"%s"
                        .formatted(REALM, nonces.issue(), stale ? ", stale=true" : ""));
        new Refusal(401, "Sign in with Digest authentication.").send(response);
    }

    /** The parameters of an Authorization header. */
    private record Authorization(Map<String, String> parameters) {
        static Authorization parse(String header) {
            Map<String, String> parameters = new HashMap<>();
            if (header.regionMatches(true, 0, "Digest ", 0, 7)) {
                Matcher parameter = PARAMETER.matcher(header.substring(7));
                while (parameter.find()) {
                    String quoted = parameter.group(2);
                    parameters.put(
                            parameter.group(1).toLowerCase(Locale.ROOT),
                            quoted == null ? parameter.group(3) : quoted.replaceAll("\\\\(.)", "$1"));
                }
            }
            return new Authorization(parameters);
        }

        String get(String name) {
            return parameters.getOrDefault(name, "");
        }

        boolean proves(HttpServletRequest request, String user, String password) {
            String target =
                    request.getRequestURI() + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
            String secret = md5(user, REALM, password);
            String call = md5(request.getMethod(), target);
            String expected = get("qop").isEmpty()
                    ? md5(secret, get("nonce"), call)
                    : md5(secret, get("nonce"), get("nc"), get("cnonce"), "auth", call);
            return MessageDigest.isEqual(
                    expected.getBytes(UTF_8), get("response").getBytes(UTF_8));
        }

        private static String md5(String... parts) {
            try {
                return HexFormat.of()
                        .formatHex(MessageDigest.getInstance("MD5")
                                .digest(String.join(":", parts).getBytes(UTF_8)));
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
