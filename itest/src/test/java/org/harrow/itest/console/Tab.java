package org.harrow.itest.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.harrow.itest.HarrowProcess;
import tools.jackson.jr.ob.JSON;

/** One tab of a headless Chromium that reaches only loopback, driven over the DevTools protocol. One thread uses it. */
final class Tab implements AutoCloseable, WebSocket.Listener {
    private final Process chromium;
    private final HttpClient client = HttpClient.newHttpClient();
    private final WebSocket socket;
    private final StringBuilder incoming = new StringBuilder();
    private final Map<Object, CompletableFuture<Map<String, Object>>> calls = new ConcurrentHashMap<>();
    private final List<String> errors = Collections.synchronizedList(new ArrayList<>());
    private final Map<String, Object> session = new HashMap<>();

    Tab(Path profile) throws IOException {
        chromium = new ProcessBuilder(
                        "chromium",
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--remote-debugging-port=0",
                        "--user-data-dir=" + profile)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Path port = profile.resolve("DevToolsActivePort");
        await().atMost(HarrowProcess.PATIENCE)
                .until(() -> Files.exists(port) && Files.readAllLines(port).size() == 2);
        socket = client.newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(port))), this)
                .join();
        Object target =
                call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
        session.put(
                "sessionId",
                call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                        .get("sessionId"));
        call("Runtime.enable", Map.of());
        call("Log.enable", Map.of());
    }

    void open(String url) {
        navigating(() -> call("Page.navigate", Map.of("url", url)));
    }

    /** Clicks the link or the button with this text, agrees to its question, and waits for the next page. */
    void click(String text) {
        String control = "[...document.querySelectorAll('a, button')].find(each => each.textContent.trim() === "
                + JSON.std.asString(text) + ")";
        awaitTrue(control + " !== undefined");
        navigating(() -> evaluate("window.confirm = () => true; " + control + ".click()"));
    }

    /** Adds text at the end of a field. */
    void type(String field, String text) {
        evaluate("{const field = document.querySelector('[name=" + field
                + "]'); field.focus(); field.selectionStart = field.value.length}");
        call("Input.insertText", Map.of("text", text));
    }

    void pressEnter() {
        navigating(() -> call(
                "Input.dispatchKeyEvent",
                Map.of("type", "keyDown", "key", "Enter", "windowsVirtualKeyCode", 13, "text", "\r")));
    }

    String text(String selector) {
        return evaluate("document.querySelector('" + selector + "')?.innerText");
    }

    void awaitText(String selector, String text) {
        await().atMost(HarrowProcess.PATIENCE)
                .untilAsserted(() -> assertThat(text(selector)).contains(text));
    }

    void awaitGone(String selector, String text) {
        await().atMost(HarrowProcess.PATIENCE)
                .untilAsserted(() -> assertThat(text(selector)).doesNotContain(text));
    }

    /** A phone's width, in the dark. */
    void narrow() {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 375, "height", 700, "deviceScaleFactor", 1, "mobile", false));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    }

    String evaluate(String expression) {
        return call("Runtime.evaluate", Map.of("expression", expression)).get("result") instanceof Map<?, ?> result
                ? String.valueOf(result.get("value"))
                : "";
    }

    /** Exceptions in scripts, and breaches of the content security policy. */
    List<String> errors() {
        return List.copyOf(errors);
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        incoming.append(part);
        if (last) {
            String text = incoming.toString();
            incoming.setLength(0);
            Map<String, Object> message = JSON.std.mapFrom(text);
            if (message.containsKey("id")) {
                calls.get(message.get("id")).complete(message);
            } else if (text.contains("Runtime.exceptionThrown") || text.contains("Content Security Policy")) {
                errors.add(text);
            }
        }
        from.request(1);
        return null;
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(chromium.descendants(), Stream.of(chromium.toHandle()))
                .toList();
        // An orderly end leaves nothing that still writes to the profile while it is deleted.
        chromium.destroy();
        chromium.onExit().completeOnTimeout(chromium, 20, TimeUnit.SECONDS).join();
        all.forEach(ProcessHandle::destroyForcibly);
        client.shutdownNow();
    }

    private void navigating(Runnable action) {
        evaluate("window.left = true");
        action.run();
        awaitTrue("!window.left && document.readyState === 'complete'");
    }

    private void awaitTrue(String expression) {
        await(expression)
                .pollInterval(Duration.ofMillis(25))
                .atMost(HarrowProcess.PATIENCE)
                .until(() -> evaluate(expression).equals("true"));
    }

    /** A call that a navigation cuts short has an empty result. */
    private Map<?, ?> call(String method, Map<String, ?> parameters) {
        Map<String, Object> message = new HashMap<>(session);
        int id = calls.size() + 1;
        message.putAll(Map.of("id", id, "method", method, "params", parameters));
        CompletableFuture<Map<String, Object>> answer = new CompletableFuture<>();
        calls.put(id, answer);
        socket.sendText(JSON.std.asString(message), true).join();
        return answer.orTimeout(HarrowProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                                .join()
                                .get("result")
                        instanceof Map<?, ?> result
                ? result
                : Map.of();
    }
}
