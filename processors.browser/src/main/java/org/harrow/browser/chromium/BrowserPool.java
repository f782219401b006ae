package org.harrow.browser.chromium;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.harrow.api.plugin.Visit;

/** A job's browsers. They are started when they are needed, and pages get them in order. Any thread may use it. */
public final class BrowserPool implements AutoCloseable {
    /** A browser grows with use. */
    private static final int PAGES_PER_BROWSER = 200;

    private final Path executable;
    private final Deque<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
    private final Deque<Chromium> idle = new ArrayDeque<>();
    private final Set<Chromium> running = new HashSet<>();
    private int places;
    private boolean closed;

    public BrowserPool(Path executable, int size) {
        this.executable = executable;
        this.places = size;
    }

    /** Starts the first browser, and throws {@link RenderingException} unless it answers. */
    public synchronized void prove(Allowance allowance) throws IOException {
        Chromium first = new Chromium(executable);
        running.add(first);
        var _ = first.call(allowance, Chromium.BROWSER, "Browser.getVersion", Map.of());
        idle.push(first);
    }

    /** Waits for a browser, which must be given back. Empty if the visit is cancelled first. */
    public Optional<Chromium> take(Visit visit) throws IOException {
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        visit.onCancel(() -> turn.complete(false));
        synchronized (this) {
            waiting.add(turn);
            admit();
        }
        return turn.join() ? browser() : Optional.empty();
    }

    /** A browser that is not {@code sound} is replaced. */
    public void giveBack(Chromium browser, boolean sound) {
        boolean kept = sound && browser.isAlive() && browser.countPage() < PAGES_PER_BROWSER;
        if (!kept) {
            browser.kill();
        }
        synchronized (this) {
            if (kept) {
                idle.push(browser);
            } else {
                running.remove(browser);
            }
            freePlace();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        waiting.forEach(turn -> turn.complete(false));
        running.forEach(Chromium::kill);
    }

    private synchronized Optional<Chromium> browser() throws IOException {
        if (closed) {
            freePlace();
            return Optional.empty();
        }
        for (Chromium rested = idle.poll(); rested != null; rested = idle.poll()) {
            if (rested.isAlive()) {
                return Optional.of(rested);
            }
            rested.kill();
            running.remove(rested);
        }
        try {
            Chromium started = new Chromium(executable);
            running.add(started);
            return Optional.of(started);
        } catch (IOException | RuntimeException | LinkageError e) {
            freePlace();
            throw e;
        }
    }

    private void freePlace() {
        places++;
        admit();
    }

    private void admit() {
        while (places > 0 && !waiting.isEmpty()) {
            places -= waiting.remove().complete(true) ? 1 : 0;
        }
    }
}
