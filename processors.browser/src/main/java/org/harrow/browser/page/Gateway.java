package org.harrow.browser.page;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.PageFetcher;
import org.harrow.browser.chromium.RenderingException;

/** Gets one page's requests answered through Harrow's fetcher, however often it is loaded. Any thread may use it. */
public final class Gateway {
    private final Candidate page;
    private final Settings settings;
    private final PageFetcher fetcher;
    private final SharedTraffic shared;
    private final Findings findings;
    private final Reply document;
    private final Set<String> made = ConcurrentHashMap.newKeySet();
    private final Set<String> failed = ConcurrentHashMap.newKeySet();
    private final Set<PausedRequest> unanswered = ConcurrentHashMap.newKeySet();

    /** For the visit's thread. */
    public Gateway(Visit visit, SharedTraffic shared, Findings findings) {
        this.page = visit.candidate();
        this.settings = visit.settings();
        this.fetcher = PageFetcher.of(visit);
        this.shared = shared;
        this.findings = findings;
        this.document = Reply.of(visit.capture().orElseThrow(), settings)
                .orElseThrow(() -> new RenderingException(
                        RenderingException.Kind.MEMORY,
                        "the page is too large (" + PageSettings.MAX_RESOURCE_MIB + ")"));
    }

    /** Leaves to the frontier what the page is still waiting for. */
    public void close() {
        unanswered.forEach(this::leaveToFrontier);
    }

    Candidate page() {
        return page;
    }

    /** The page itself, as it was fetched. */
    Reply document() {
        return document;
    }

    /** The answer, if it can be given without a request. */
    Optional<Reply> recall(PausedRequest paused) {
        if (paused.isPreflightOfGet()) {
            return Optional.of(Reply.toPreflight(paused.request().headers()));
        }
        return paused.request().isGet()
                        && paused.url().equals(page.url())
                        && !paused.request().scripted()
                ? Optional.of(document)
                : shared.recall(paused.key());
    }

    /** Empty if the request is to fail. */
    Optional<Reply> fetch(PausedRequest paused) {
        if (made.size() >= settings.get(PageSettings.MAX_REQUESTS) && !made.contains(paused.key())) {
            findings.annotate("render:requestLimit");
            return Optional.empty();
        }
        made.add(paused.key());
        if (paused.isMedia() || failed.contains(paused.key())) {
            leaveToFrontier(paused);
            return Optional.empty();
        }
        unanswered.add(paused);
        try {
            shared.enter(paused.url().host(), settings.get(PageSettings.REQUESTS_PER_HOST));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
        try (PageFetcher.Fetch fetch = fetcher.prepare(page.follow(paused.asEmbed()), paused.request())) {
            Optional<Capture> capture = fetch.run();
            Optional<Reply> reply = capture.flatMap(got -> Reply.of(got, settings));
            reply.ifPresentOrElse(got -> shared.remember(paused.key(), got), () -> failed.add(paused.key()));
            if (capture.isEmpty()) {
                leaveToFrontier(paused);
            }
            return reply;
        } finally {
            unanswered.remove(paused);
            shared.leave(paused.url().host());
        }
    }

    private void leaveToFrontier(PausedRequest paused) {
        if (paused.request().isGet()) {
            findings.link(paused.asEmbed());
        }
    }
}
