package org.harrow.itest.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.itest.HarrowProcess;
import tools.jackson.jr.ob.JSON;

/** A {@code harrow serve} on the folder {@code jobs}, and a program that uses its port. */
public final class ServedConsole implements AutoCloseable {
    public static final String AUTH = "curator:correct horse";

    /** An answer, with its body as text. */
    public record Answer(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        public String text() {
            return response.body();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        public Map<String, Object> json() {
            return JSON.std.mapFrom(text());
        }

        public Answer expect(int status) {
            assertThat(status())
                    .as("%s answered %s", response.request(), text())
                    .isEqualTo(status);
            return this;
        }
    }

    public final HarrowProcess process;
    final String url;
    private final Path folder;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public ServedConsole(Path folder, String... options) throws IOException {
        this.folder = folder;
        process = HarrowProcess.warm(folder)
                .start(Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(options))
                        .toArray());
        process.awaitConsole("Serving the jobs in");
        url = Pattern.compile("console is at (\\S+)/ ")
                .matcher(process.out())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    static String basic(String auth) {
        return "Basic " + Base64.getEncoder().encodeToString(auth.getBytes(UTF_8));
    }

    /** A job that the machine's operator wrote. */
    public Path job(String name, String yaml) throws IOException {
        Path job = Files.createDirectories(folder.resolve("jobs").resolve(name));
        Files.writeString(job.resolve("job.yaml"), yaml);
        return job;
    }

    public Answer get(String path) {
        return send("GET", path, "", "Authorization", basic(AUTH));
    }

    public Answer call(String method, String path, Map<String, ?> body) {
        return send(
                method,
                path,
                JSON.std.asString(body),
                "Authorization",
                basic(AUTH),
                "Content-Type",
                "application/json");
    }

    Answer send(String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(HarrowProcess.PATIENCE)
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return new Answer(client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }

    public void awaitState(String job, String state) {
        process.await(
                job + " is " + state,
                () -> state.equals(get("/api/v1/jobs/" + job).json().get("state")));
    }

    /** The status line for a request that Java's client would not send. */
    String raw(String head) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.ofLiteral("127.0.0.1"), URI.create(url).getPort())) {
            socket.setSoTimeout((int) HarrowProcess.PATIENCE.toMillis());
            socket.getOutputStream().write((head + "\r\nAuthorization: " + basic(AUTH) + "\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readNBytes(12), UTF_8);
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
        process.stop();
    }
}
