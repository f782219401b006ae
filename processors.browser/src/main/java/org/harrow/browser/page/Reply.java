package org.harrow.browser.page;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.settings.Settings;

/** A response in the form that the browser takes. Immutable. */
record Reply(int status, List<Map<String, String>> headers, String base64Body) {
    /** As the answer to a navigation, it leaves the browser on its page. */
    static final Reply NO_CONTENT = new Reply(204, List.of(), "");

    /** The body is handed over decoded, and the browser is told of no other place to connect or report to. */
    private static final Set<String> LEFT_OUT = Set.of(
            "content-encoding",
            "content-length",
            "transfer-encoding",
            "connection",
            "alt-svc",
            "nel",
            "report-to",
            "reporting-endpoints",
            "www-authenticate");

    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    /** Empty if the body is too large. */
    static Optional<Reply> of(Capture capture, Settings settings) {
        if (capture.content().size() > (long) settings.get(PageSettings.MAX_RESOURCE_MIB) << 20) {
            return Optional.empty();
        }
        List<Map<String, String>> headers = capture.headers().fields().stream()
                .filter(field -> NAME.matcher(field.name()).matches())
                .filter(field -> !LEFT_OUT.contains(field.name().toLowerCase(Locale.ROOT)))
                .map(field -> header(field.name(), field.value()))
                .toList();
        try (InputStream content = capture.content().open()) {
            return Optional.of(
                    new Reply(capture.status(), headers, Base64.getEncoder().encodeToString(content.readAllBytes())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lets a GET go ahead without troubling the server. The real response still decides who may read it. */
    static Reply toPreflight(Headers asked) {
        return new Reply(
                204,
                List.of(
                        header(
                                "Access-Control-Allow-Origin",
                                asked.first("Origin").orElse("*")),
                        header(
                                "Access-Control-Allow-Headers",
                                asked.first("Access-Control-Request-Headers").orElse("*")),
                        header("Access-Control-Allow-Credentials", "true")),
                "");
    }

    /** The parameters of {@code Fetch.fulfillRequest}, which refuses a status that it has no phrase for. */
    Map<String, Object> fulfilling(String requestId) {
        return Map.of(
                "requestId",
                requestId,
                "responseCode",
                status,
                "responsePhrase",
                "OK",
                "responseHeaders",
                headers,
                "body",
                base64Body);
    }

    long weight() {
        return base64Body.length()
                + headers.stream()
                        .mapToLong(header -> 100L + header.toString().length())
                        .sum();
    }

    private static Map<String, String> header(String name, String value) {
        return Map.of(
                "name",
                name,
                "value",
                value.replace('\0', ' ').replace('\r', ' ').replace('\n', ' '));
    }
}
