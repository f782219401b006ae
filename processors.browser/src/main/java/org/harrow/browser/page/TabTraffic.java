package org.harrow.browser.page;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.browser.chromium.Chromium;
import org.harrow.browser.chromium.Fields;

/** Answers the events of one tab, and knows how busy its network is. Any thread may use it. */
final class TabTraffic {
    /** Each request that waits has a thread. */
    private static final int MAX_WAITING = 2000;

    private final PageRun run;
    private final String session;
    private final String mainFrame;
    private final AtomicBoolean loaded = new AtomicBoolean();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicInteger departures = new AtomicInteger();
    private final AtomicInteger refusals = new AtomicInteger();
    private volatile long lastActivity = System.nanoTime();
    private volatile boolean clicked;

    TabTraffic(PageRun run, String session, String mainFrame) {
        this.run = run;
        this.session = session;
        this.mainFrame = mainFrame;
    }

    void onEvent(String name, Fields event) {
        switch (name) {
            case Chromium.REQUEST_PAUSED -> intercept(event);
            case Chromium.DIALOG_OPENING ->
                run.browser().tell(session, "Page.handleJavaScriptDialog", Map.of("accept", false));
            case Chromium.ROUTE_CHANGED -> run.findings().link(event.text("url"), Hop.LINK, "browser/route");
            default -> run.findings().link(event.text("url"), Hop.LINK, "browser/window");
        }
    }

    /** From now on the {@link ClickPolicy} holds: no one can tell which later request a click has caused. */
    void clicking() {
        clicked = true;
    }

    boolean isQuietFor(Duration time, long notBefore) {
        long now = System.nanoTime();
        return waiting.get() == 0 && Math.min(now - lastActivity, now - notBefore) >= time.toNanos();
    }

    /** How often the page has tried to go to another. */
    int departures() {
        return departures.get();
    }

    /** How many requests the policy has kept back. */
    int refusals() {
        return refusals.get();
    }

    private void intercept(Fields event) {
        String id = event.text("requestId");
        PausedRequest paused = PausedRequest.of(event, run.gateway().page())
                .filter(request -> !request.isUnwanted())
                .orElse(null);
        if (paused == null || waiting.get() >= MAX_WAITING) {
            answer(id, Optional.empty());
        } else if (paused.isDocument() && paused.frame().equals(mainFrame)) {
            answer(
                    id,
                    Optional.of(
                            loaded.getAndSet(true)
                                    ? depart(paused)
                                    : run.gateway().document()));
        } else {
            Optional<Reply> known = run.gateway().recall(paused);
            if (known.isPresent()) {
                // A page that keeps asking the same has settled.
                if (seen.add(paused.key())) {
                    lastActivity = System.nanoTime();
                }
                answer(id, known);
            } else if (permits(paused)) {
                fetch(id, paused);
            } else {
                answer(id, Optional.empty());
            }
        }
    }

    /** The other page gets a visit of its own, and this one stays. */
    private Reply depart(PausedRequest paused) {
        if (permits(paused)) {
            if (paused.request().isGet()) {
                run.findings().link(new Outlink(paused.url(), Hop.LINK, "browser/navigation"));
            } else if (clicked) {
                var _ = run.gateway().recall(paused).or(() -> run.gateway().fetch(paused));
            }
        }
        departures.incrementAndGet();
        return Reply.NO_CONTENT;
    }

    private boolean permits(PausedRequest paused) {
        boolean permitted = !clicked || run.policy().allows(paused);
        refusals.addAndGet(permitted ? 0 : 1);
        return permitted;
    }

    private void fetch(String id, PausedRequest paused) {
        waiting.incrementAndGet();
        Thread.ofVirtual().name("harrow-page-request").start(() -> {
            Optional<Reply> reply = Optional.empty();
            try {
                reply = run.gateway().fetch(paused);
            } catch (UncheckedIOException _) {
                // Its bodies went with the end of the rendering, or the disk is full, which the engine sees too.
            } finally {
                answer(id, reply);
                if (seen.add(paused.key()) || reply.isPresent()) {
                    lastActivity = System.nanoTime();
                }
                waiting.decrementAndGet();
            }
        });
    }

    private void answer(String id, Optional<Reply> reply) {
        if (reply.isPresent()) {
            run.browser()
                    .tell(Chromium.BROWSER, "Fetch.fulfillRequest", reply.get().fulfilling(id));
        } else {
            run.browser()
                    .tell(Chromium.BROWSER, "Fetch.failRequest", Map.of("requestId", id, "errorReason", "Aborted"));
        }
    }
}
