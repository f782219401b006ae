package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;

/** Reads the redirects of prerequisites, which the engine leaves to whoever required them. */
public final class Redirects {
    /** How many redirects in a row are followed, as RFC 9309 asks for robots.txt. */
    public static final int LIMIT = 5;

    private Redirects() {}

    /** Where the response sends a browser, if that is an http or https URL. */
    public static Optional<WebUrl> target(Visit visit) {
        if (visit.status() / 100 != 3) {
            return Optional.empty();
        }
        try {
            return visit.capture()
                    .flatMap(capture -> capture.headers().first("Location"))
                    .map(location -> visit.url().resolve(new String(location.getBytes(ISO_8859_1), UTF_8)))
                    .filter(WebUrl::isHttp)
                    .map(WebUrl::withoutFragment);
        } catch (InvalidUrlException _) {
            return Optional.empty();
        }
    }
}
