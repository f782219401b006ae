package org.harrow.tasks.webhook;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.tasks.report.Causes;
import org.jspecify.annotations.Nullable;

/** Posts messages. Of the URL, its failures name only the host and port. For one thread. */
final class Receiver implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private @Nullable HttpClient client;

    /** Reads the secrets as they are now. The JDK's own refusals would repeat them. */
    static HttpRequest.Builder request(Settings settings, Path jobsDirectory) {
        String url = reveal(WebhookSettings.URL, settings, jobsDirectory);
        String authorization = reveal(WebhookSettings.AUTHORIZATION, settings, jobsDirectory);
        HttpRequest.Builder request;
        try {
            request = HttpRequest.newBuilder(URI.create(url))
                    .header("Content-Type", "application/json")
                    .header("User-Agent", "Harrow");
        } catch (IllegalArgumentException _) {
            throw new IllegalArgumentException(WebhookSettings.URL + ": it is not an http or https URL");
        }
        if (URI.create(url).getRawUserInfo() != null) {
            throw new IllegalArgumentException(WebhookSettings.URL + ": give credentials in "
                    + WebhookSettings.AUTHORIZATION + ", not in the URL");
        }
        try {
            return authorization.isEmpty() ? request : request.header("Authorization", authorization);
        } catch (IllegalArgumentException _) {
            throw new IllegalArgumentException(WebhookSettings.AUTHORIZATION + ": a header cannot hold that");
        }
    }

    /** Returns the answer's status. Redirects are not followed, since they would take the secrets elsewhere. */
    int post(HttpRequest.Builder to, byte[] json) throws IOException, InterruptedException {
        HttpRequest request = to.timeout(PATIENCE)
                .POST(HttpRequest.BodyPublishers.ofByteArray(json))
                .build();
        if (client == null) {
            client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        }
        String host = request.uri().getRawAuthority();
        try {
            // The body is not read, so a receiver cannot hold the queue up with it.
            HttpResponse<InputStream> answer = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            return answer.statusCode();
        } catch (ConnectException e) {
            throw new IOException(host + " cannot be reached", e);
        } catch (ProtocolException e) {
            throw new IOException(host + " did not answer in HTTP", e);
        } catch (IOException e) {
            throw new IOException(host + ": " + Causes.of(e), e);
        }
    }

    @Override
    public void close() {
        if (client != null) {
            client.shutdownNow();
        }
    }

    private static String reveal(Setting<Optional<Secret>> setting, Settings settings, Path jobsDirectory) {
        try {
            return settings.get(setting)
                    .map(secret -> secret.reveal(jobsDirectory).strip())
                    .orElse("");
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(setting + ": " + e.getMessage(), e);
        }
    }
}
