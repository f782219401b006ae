package org.harrow.browser.chromium;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.harrow.api.settings.Setting;
import org.harrow.browser.chromium.RenderingException.Kind;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.devtools.Command;
import org.openqa.selenium.devtools.Connection;
import org.openqa.selenium.devtools.Event;
import org.openqa.selenium.devtools.idealized.target.model.SessionID;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.json.JsonInput;
import org.openqa.selenium.remote.http.ClientConfig;

/**
 * One running browser, which shows one page at a time. Requests are intercepted for the browser as a whole, so those of
 * frames and workers are too. Commands are sent untyped, since Selenium's typed ones are bound to single versions of
 * Chromium. Any thread may use it.
 */
public final class Chromium {
    /** The session of commands to the browser itself. */
    public static final String BROWSER = "";

    public static final String REQUEST_PAUSED = "Fetch.requestPaused";
    public static final String DIALOG_OPENING = "Page.javascriptDialogOpening";
    public static final String ROUTE_CHANGED = "Page.navigatedWithinDocument";
    public static final String WINDOW_OPEN = "Page.windowOpen";

    private final BrowserProcess process;
    private final Connection connection;
    private final AtomicReference<@Nullable RenderingException> death = new AtomicReference<>();
    private volatile BiConsumer<String, Fields> listener = (_, _) -> {};
    private int pages;

    Chromium(Path executable) throws IOException {
        process = new BrowserProcess(executable);
        Pipe pipe = new Pipe(process.process(), () -> die(Kind.CRASH, process.causeOfDeath()));
        connection = new Connection(pipe, "ws://pipe", ClientConfig.defaultConfig());
        for (String event : List.of(REQUEST_PAUSED, DIALOG_OPENING, ROUTE_CHANGED, WINDOW_OPEN)) {
            connection.addListener(new Event<>(event, Chromium::read), (_, fields) -> listener.accept(event, fields));
        }
        connection.addListener(
                new Event<>("Inspector.targetCrashed", Chromium::read), (_, _) -> die(Kind.CRASH, "the page crashed"));
    }

    /** Hands the events to the listener, on several threads at once. A request that it does not answer never leaves. */
    public void listen(BiConsumer<String, Fields> events) {
        listener = events;
    }

    public Fields call(Allowance allowance, String session, String method, Map<String, Object> parameters) {
        allowance.check();
        CompletableFuture<Fields> answer = send(session, method, parameters);
        while (!answer.isDone()) {
            checkAlive();
            allowance.check();
            Allowance.nap(answer);
        }
        try {
            return answer.join();
        } catch (CompletionException e) {
            checkAlive();
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new RenderingException(Kind.ERROR, method + " failed: " + cause);
        }
    }

    /** Sends a command whose answer does not matter. */
    public void tell(String session, String method, Map<String, Object> parameters) {
        var _ = send(session, method, parameters);
    }

    public boolean isSandboxed() {
        return process.isSandboxed();
    }

    public void checkAlive() {
        RenderingException cause = death.get();
        if (cause != null) {
            throw cause;
        }
    }

    /** Kills it if it uses more than so many bytes. */
    public void limitMemory(long bytes, Setting<?> setting) {
        if (process.memory() > bytes) {
            die(Kind.MEMORY, "the browser took too much memory (" + setting + ")");
            kill();
        }
    }

    /** Returns when its processes are gone. */
    public void kill() {
        die(Kind.STOPPED, "the browser was closed");
        process.kill();
    }

    boolean isAlive() {
        return death.get() == null;
    }

    /** Counts a page, and returns how many it has shown. */
    synchronized int countPage() {
        return ++pages;
    }

    private CompletableFuture<Fields> send(String session, String method, Map<String, Object> parameters) {
        Function<JsonInput, Fields> reader = Chromium::read;
        return connection.send(
                session.isEmpty() ? null : new SessionID(session), new Command<>(method, parameters, reader));
    }

    private void die(Kind kind, String why) {
        death.compareAndSet(null, new RenderingException(kind, why));
    }

    private static Fields read(JsonInput json) {
        return Fields.of(json.read(Json.MAP_TYPE));
    }
}
