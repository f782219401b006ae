package org.harrow.browser.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.bulk.PayloadDigest;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.spi.PageRequest;
import org.harrow.api.url.WebUrl;
import org.harrow.browser.chromium.Fields;

/**
 * A request that the browser waits with. Immutable.
 *
 * @param type the DevTools protocol's resource type, such as {@code Document} or {@code XHR}
 * @param key the same for requests that have the same answer
 */
record PausedRequest(String frame, String type, WebUrl url, PageRequest request, String key) {
    private static final Set<String> SCRIPTED = Set.of("XHR", "Fetch", "Prefetch", "Other");

    /** Empty if it cannot be sent as it was meant: it is not HTTP, or its body is a stream or a file. */
    static Optional<PausedRequest> of(Fields event, Candidate page) {
        Fields request = event.object("request");
        List<Fields> parts = request.objects("postDataEntries");
        if (request.flag("hasPostData")
                && (parts.isEmpty()
                        || parts.stream().anyMatch(part -> part.get("bytes").isEmpty()))) {
            return Optional.empty();
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        parts.forEach(part -> body.writeBytes(Base64.getDecoder().decode(part.text("bytes"))));
        Headers headers = new Headers(request.object("headers").values().entrySet().stream()
                .map(field -> new Headers.Field(String.valueOf(field.getKey()), String.valueOf(field.getValue())))
                .toList());
        String type = event.text("resourceType");
        PageRequest asked = new PageRequest(
                request.text("method"), headers, Body.of(ByteBuffer.wrap(body.toByteArray())), SCRIPTED.contains(type));

        PayloadDigest key = new PayloadDigest();
        // What is posted for one page says nothing about another, and seeds differ in what they may reach.
        body.writeBytes(String.join(
                        "\n",
                        "",
                        asked.method(),
                        request.text("url"),
                        headers.first("Origin").orElse(""),
                        asked.isGet() ? "" : page.url().toString(),
                        page.seed().url().toString())
                .getBytes(UTF_8));
        key.update(body.toByteArray(), 0, body.size());
        return WebUrl.tryParse(request.text("url"))
                .filter(WebUrl::isHttp)
                .map(url -> new PausedRequest(event.text("frameId"), type, url.withoutFragment(), asked, key.finish()));
    }

    boolean isDocument() {
        return type.equals("Document");
    }

    boolean isPreflightOfGet() {
        return request.method().equals("OPTIONS")
                && request.headers()
                        .first("Access-Control-Request-Method")
                        .orElse("")
                        .equals("GET");
    }

    /** Beacons would count a visitor who is none, event streams never end, and the icon is the extractors' business. */
    boolean isUnwanted() {
        return type.equals("Ping")
                || type.equals("CSPViolationReport")
                || type.equals("EventSource")
                || request.headers().first("Accept").orElse("").equals("text/event-stream")
                || (type.equals("Other") && url.path().equals("/favicon.ico"));
    }

    /** The page shows without it, and it may be huge. */
    boolean isMedia() {
        return type.equals("Media");
    }

    Outlink asEmbed() {
        return new Outlink(url, Hop.EMBED, "browser/" + type.toLowerCase(Locale.ROOT));
    }
}
