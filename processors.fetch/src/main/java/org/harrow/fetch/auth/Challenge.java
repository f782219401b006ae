package org.harrow.fetch.auth;

import java.util.Optional;
import org.apache.hc.client5.http.auth.AuthChallenge;
import org.apache.hc.client5.http.auth.AuthenticationException;
import org.apache.hc.client5.http.auth.ChallengeType;
import org.apache.hc.client5.http.auth.MalformedChallengeException;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.auth.AuthChallengeParser;
import org.apache.hc.client5.http.impl.auth.DigestScheme;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.ParseException;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.message.ParserCursor;
import org.harrow.api.plugin.Headers;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Secrets;

/** How an origin asked to be authenticated. Later requests answer it unasked. Any thread may use it. */
sealed interface Challenge {
    /** The value of the Authorization header; empty if the challenge cannot be met. */
    Optional<String> answer(String user, String password, String method, WebUrl url);

    /** Digest if it is on offer, since it keeps the password off the wire; else Basic. */
    static Optional<Challenge> strongestIn(Headers headers) {
        Optional<Challenge> found = Optional.empty();
        for (String header : headers.all("WWW-Authenticate")) {
            // The parser loses its way after a scheme without parameters, such as Negotiate.
            String value = header.replaceFirst("(?i)^(?:(?:negotiate|ntlm|bearer) *, *){1,3}", "");
            try {
                for (AuthChallenge offer : AuthChallengeParser.INSTANCE.parse(
                        ChallengeType.TARGET, value, new ParserCursor(0, value.length()))) {
                    if (offer.getSchemeName().equalsIgnoreCase("Digest")) {
                        DigestScheme scheme = new DigestScheme();
                        scheme.processChallenge(offer, HttpClientContext.create());
                        return Optional.of(new Digest(scheme));
                    }
                    if (offer.getSchemeName().equalsIgnoreCase("Basic")) {
                        found = Optional.of(new Basic());
                    }
                }
            } catch (ParseException | MalformedChallengeException _) {
                // Another header may hold a challenge that can be met.
            }
        }
        return found;
    }

    record Basic() implements Challenge {
        @Override
        public Optional<String> answer(String user, String password, String method, WebUrl url) {
            return Optional.of(Secrets.basic(user, password));
        }
    }

    record Digest(DigestScheme scheme) implements Challenge {
        /** Synchronized, since the scheme counts the uses of its nonce. */
        @Override
        public synchronized Optional<String> answer(String user, String password, String method, WebUrl url) {
            HttpHost host = new HttpHost(url.scheme(), url.host(), url.port());
            HttpClientContext context = HttpClientContext.create();
            try {
                scheme.isResponseReady(
                        host, (_, _) -> new UsernamePasswordCredentials(user, password.toCharArray()), context);
                return Optional.of(scheme.generateAuthResponse(
                        host, new BasicHttpRequest(method, host, url.requestTarget()), context));
            } catch (AuthenticationException _) {
                return Optional.empty();
            }
        }
    }
}
