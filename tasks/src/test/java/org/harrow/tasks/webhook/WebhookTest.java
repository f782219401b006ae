package org.harrow.tasks.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.tasks.Patience.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.harrow.api.settings.Settings;
import org.harrow.tasks.report.LastRun;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.jr.ob.JSON;

class WebhookTest {
    private final List<Map<String, Object>> received = new CopyOnWriteArrayList<>();
    private final List<String> console = new CopyOnWriteArrayList<>();
    private final Map<String, Object> settings = new HashMap<>();
    private volatile Function<Map<String, Object>, Integer> answer = _ -> 204;
    private HttpServer server;

    @TempDir
    Path folder;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            Map<String, Object> message = JSON.std.mapFrom(exchange.getRequestBody());
            message.put("authorization", exchange.getRequestHeaders().getFirst("Authorization"));
            int status = answer.apply(message);
            received.add(message);
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
        settings.put(
                "tasks.webhook.url", "http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2");
    }

    @AfterEach
    void stopListening() {
        server.stop(0);
    }

    @Test
    void messagesOutliveARestartAndArriveInOrderUnderTheirFirstId() {
        settings.put("tasks.webhook.authorization", "Bearer token");
        answer = _ -> 503;
        try (Webhook webhook = start()) {
            fail(webhook, "first");
            fail(webhook, "second");
            await().until(() -> received.size() >= 2);
            assertThat(webhook.status().state()).isEqualTo("2 queued");
            assertThat(console)
                    .containsExactly("the webhook failed, and will be tried again: the receiver answered 503");
        }
        answer = _ -> 200;

        try (Webhook webhook = start()) {
            await().until(() -> webhook.status().state().equals("waiting"));
        }
        assertThat(received.getLast()).containsEntry("task", "second").containsEntry("authorization", "Bearer token");
        assertThat(received.subList(0, received.size() - 1)).containsOnly(received.getFirst());
    }

    @Test
    void aMessageThatIsRefusedHoldsUpNoOther() {
        answer = message -> message.get("task").equals("refused") ? 400 : 200;
        try (Webhook webhook = start()) {
            fail(webhook, "refused");
            fail(webhook, "<!everyone> @all");

            await().until(() ->
                    received.stream().anyMatch(message -> !message.get("task").equals("refused")));
            assertThat(received)
                    .noneMatch(message -> message.get("text").toString().matches(".*[<@].*"));
        }
    }

    @Test
    void anOldMessageIsGivenUpAloudAndTheUrlIsNeverShown() {
        settings.put("tasks.webhook.retry-for", "0");
        answer = _ -> {
            throw new IllegalStateException("hang up");
        };
        try (Webhook webhook = start()) {
            fail(webhook, "lost");

            await().until(() -> webhook.status().last().isPresent());
            assertThat(webhook.status().state()).isEqualTo("waiting");
            assertThat(console.toString() + webhook.status())
                    .contains("127.0.0.1", "given up")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aWrongUrlIsRefusedAndNotRepeated() {
        for (String url : List.of("hunter2", "ftp://h/hunter2", "http://u:hunter2@h/", "http://h/ hunter2")) {
            assertThat(WebhookSettings.check(Settings.of(Map.of("tasks.webhook.url", url)), folder))
                    .singleElement()
                    .asString()
                    .startsWith("tasks.webhook.url: ")
                    .doesNotContain("hunter2");
        }
    }

    private Webhook start() {
        Webhook webhook = new Webhook(List::of, folder, folder.resolve("queue"), "host:1", console::add);
        webhook.configure(Settings.of(settings), true);
        return webhook;
    }

    private static void fail(Webhook webhook, String task) {
        webhook.taskFailed(task, new LastRun(Instant.now(), "host:1", LastRun.Outcome.FAILED, "no"));
    }
}
