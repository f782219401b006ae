package org.harrow.itest.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.itest.HarrowProcess;
import tools.jackson.jr.ob.JSON;

/** A {@code harrow serve} on the folder {@code jobs}, asked through its API, which costs no process for each question. */
final class Container implements AutoCloseable {
    static final String NO_DELAY = "politeness: {min-delay: 0, max-delay: 0}\n";

    private static final String AUTH = "curator:correct horse";

    final HarrowProcess process;
    private final Path folder;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Does not wait for the start. Each setting is {@code KEY=VALUE}. */
    Container(HarrowProcess.Builder harrow, String... settings) throws IOException {
        folder = Files.createDirectories(harrow.directory());
        process = harrow.start(Stream.concat(
                        Stream.of("serve", "--port", "0", "--auth", AUTH),
                        Stream.of(settings).flatMap(setting -> Stream.of("--set", setting)))
                .toArray());
    }

    static Path job(Path parent, String name, String yaml) throws IOException {
        Path job = Files.createDirectories(parent.resolve(name));
        Files.move(
                Files.writeString(job.resolve("draft"), yaml), job.resolve("job.yaml"), StandardCopyOption.ATOMIC_MOVE);
        return job;
    }

    HarrowProcess shell(String line) throws IOException {
        return HarrowProcess.warm(folder).run("shell", "-c", line);
    }

    String get(String path) {
        return send(request(path));
    }

    String command(String name, Map<String, String> arguments) {
        return send(request("/api/v1/" + name)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.std.asString(arguments))));
    }

    /** A cell of the table of tasks; "" if the task has no row. */
    String cell(String task, String column) {
        Object result = JSON.std.mapFrom(command("commands/tasks", Map.of())).get("result");
        Object rows = result instanceof Map<?, ?> answered ? answered.get("tasks") : List.of();
        return ((List<?>) rows)
                .stream()
                        .map(row -> (Map<?, ?>) row)
                        .filter(row -> row.get("task").equals(task))
                        .map(row -> row.get(column).toString())
                        .findFirst()
                        .orElse("");
    }

    void awaitCell(String task, String column, String start) {
        process.await(
                task + "'s " + column + " is " + start, () -> cell(task, column).startsWith(start));
    }

    boolean holds(String task) {
        return cell(task, "holder").endsWith(":" + process.pid());
    }

    @Override
    public void close() {
        client.shutdownNow();
        process.stop();
    }

    private HttpRequest.Builder request(String path) {
        process.awaitConsole("Serving the jobs in");
        String url = process.out().split("console is at |/ for ", -1)[1];
        return HttpRequest.newBuilder(URI.create(url + path))
                .timeout(HarrowProcess.PATIENCE)
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(AUTH.getBytes(UTF_8)));
    }

    private String send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join()
                .body();
    }
}
