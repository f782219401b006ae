package org.harrow.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.bulk.PayloadDigest;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/** Makes captures for {@link Visit#fetched}. */
public final class Captures {
    private Captures() {}

    /** A response with these header lines, such as {@code "Location: /next"}. */
    public static Capture of(int status, byte[] body, String... headerLines) {
        List<Headers.Field> fields = new ArrayList<>();
        StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " Test\r\n");
        for (String line : headerLines) {
            int colon = line.indexOf(':');
            fields.add(new Headers.Field(
                    line.substring(0, colon), line.substring(colon + 1).strip()));
            head.append(line).append("\r\n");
        }
        byte[] headBytes = head.append("\r\n").toString().getBytes(ISO_8859_1);
        ByteBuffer response = ByteBuffer.allocate(headBytes.length + body.length)
                .put(headBytes)
                .put(body)
                .flip();
        Capture.Wire wire = new Capture.Wire(
                Instant.now(),
                Duration.ofMillis(1),
                Optional.of(InetAddress.getLoopbackAddress()),
                Body.of(ISO_8859_1.encode("GET / HTTP/1.1\r\nHost: test\r\n\r\n")),
                Body.of(response),
                headBytes.length);
        Body payload = Body.of(ByteBuffer.wrap(body));
        PayloadDigest digest = new PayloadDigest();
        digest.update(body, 0, body.length);
        return new Capture(status, new Headers(fields), payload, digest.finish(), payload, Optional.empty(), wire);
    }

    static Capture fetch(WebUrl url) throws IOException {
        try (HttpClient client = HttpClient.newHttpClient()) {
            HttpRequest request =
                    HttpRequest.newBuilder(URI.create(url.toString())).build();
            HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
            List<String> lines = new ArrayList<>();
            response.headers().map().forEach((name, values) -> values.forEach(value -> lines.add(name + ": " + value)));
            return of(response.statusCode(), response.body(), lines.toArray(String[]::new));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while fetching " + url, e);
        }
    }
}
