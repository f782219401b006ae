package org.harrow.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.Cookie;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.harrow.api.control.WebAccess;
import org.harrow.api.settings.Quantities;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.HttpProblem;

/** Knows who is signed in: browsers by a cookie, programs by Basic authentication. Any thread may call it. */
public final class SignIn {
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final int MAX_SESSIONS = 1000;

    private record Entry(Session session, Instant end) {}

    private final WebAccess access;
    private final SequencedMap<String, Entry> sessions = new LinkedHashMap<>();

    public SignIn(WebAccess access) {
        this.access = access;
    }

    public synchronized Optional<Session> session(Exchange exchange) {
        return tokens(exchange)
                .map(sessions::get)
                .filter(Objects::nonNull)
                .filter(entry -> entry.end.isAfter(Instant.now()))
                .map(Entry::session)
                .findFirst();
    }

    /** Starts a session, or throws. */
    public void withForm(Exchange exchange) {
        verify(exchange, exchange.parameter("user").strip() + ":" + exchange.parameter("password"));
        String token = Tokens.next();
        synchronized (this) {
            sessions.put(token, new Entry(new Session(), Instant.now().plus(LIFETIME)));
            if (sessions.size() > MAX_SESSIONS) {
                sessions.pollFirstEntry();
            }
        }
        setCookie(exchange, token, "");
    }

    /** Returns false if the request offers no password, and throws if it offers a wrong one. */
    public boolean withBasic(Exchange exchange) {
        String header = exchange.request().getHeader("Authorization");
        if (header == null || !header.regionMatches(true, 0, "Basic ", 0, 6)) {
            return false;
        }
        try {
            verify(
                    exchange,
                    new String(Base64.getDecoder().decode(header.substring(6).strip()), UTF_8));
            return true;
        } catch (IllegalArgumentException _) {
            throw new HttpProblem(401, "the Authorization header is not Base64");
        }
    }

    public synchronized void signOut(Exchange exchange) {
        tokens(exchange).forEach(sessions::remove);
        setCookie(exchange, "", "; Max-Age=0");
    }

    private void verify(Exchange exchange, String offered) {
        WebAccess.Admission admission = access.authenticate(
                exchange.request().getRemoteAddr(), (user, password) -> Tokens.same(offered, user + ":" + password));
        if (!admission.retryAfter().isZero()) {
            exchange.response()
                    .setHeader(
                            "Retry-After", String.valueOf(admission.retryAfter().toSeconds()));
            throw new HttpProblem(
                    429,
                    "Too many wrong passwords. Try again in " + Quantities.formatDuration(admission.retryAfter())
                            + ".");
        } else if (!admission.granted()) {
            throw new HttpProblem(401, "The user name or the password is wrong.");
        }
    }

    private static void setCookie(Exchange exchange, String value, String more) {
        exchange.response()
                .addHeader(
                        "Set-Cookie",
                        cookieName(exchange) + "=" + value + "; Path=/; HttpOnly; SameSite=Lax"
                                + (exchange.request().isSecure() ? "; Secure" : "") + more);
    }

    private static Stream<String> tokens(Exchange exchange) {
        return Stream.ofNullable(exchange.request().getCookies())
                .flatMap(Arrays::stream)
                .filter(cookie -> cookie.getName().equals(cookieName(exchange)))
                .map(Cookie::getValue);
    }

    /** Browsers keep cookies by host, so two containers on one machine would sign each other out. */
    private static String cookieName(Exchange exchange) {
        return "harrow-" + exchange.request().getLocalPort();
    }
}
