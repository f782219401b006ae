package org.harrow.browser.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.harrow.api.browser.LivePage;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Identity;
import org.harrow.api.url.WebUrl;
import org.harrow.browser.chromium.Chromium;
import org.harrow.browser.chromium.Fields;
import org.harrow.browser.chromium.RenderingException;
import org.openqa.selenium.json.Json;

/**
 * One load of a page, in a browser context of its own: no cookies, storage or cache from any earlier one. Harrow's probe
 * runs in an isolated world, where the page's scripts cannot disturb it. For one thread.
 */
public final class Tab implements LivePage {
    private static final String WORLD = "harrow";
    private static final String HOOKS = script("hooks.js");
    private static final String PROBE = script("probe.js");
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 900;
    private static final int MAX_FRAMES = 100;

    private final PageRun run;
    private final String context;
    private final String mainFrame;
    private final String session;
    private final TabTraffic traffic;
    private long world;
    private boolean closed;

    /** Opens an empty tab. */
    public Tab(PageRun run) {
        this.run = run;
        run.call(Chromium.BROWSER, "Fetch.enable", Map.of());
        context = run.call(Chromium.BROWSER, "Target.createBrowserContext", Map.of())
                .text("browserContextId");
        run.call(
                Chromium.BROWSER,
                "Browser.setDownloadBehavior",
                Map.of("behavior", "deny", "browserContextId", context));
        mainFrame = run.call(
                        Chromium.BROWSER,
                        "Target.createTarget",
                        Map.of("url", "about:blank", "browserContextId", context))
                .text("targetId");
        session = run.call(Chromium.BROWSER, "Target.attachToTarget", Map.of("targetId", mainFrame, "flatten", true))
                .text("sessionId");
        traffic = new TabTraffic(run, session, mainFrame);
    }

    /** Loads the page, and lets it settle. */
    public void load() {
        run.browser().listen(traffic::onEvent);
        call("Page.enable", Map.of());
        call("Inspector.enable", Map.of());
        call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
        call("Emulation.setUserAgentOverride", Map.of("userAgent", Identity.userAgent(run.settings())));
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", WIDTH, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
        call(
                "Page.addScriptToEvaluateOnNewDocument",
                Map.of("source", HOOKS + "(" + run.policy().submitsForms() + ")"));
        call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", PROBE, "worldName", WORLD));
        String error =
                call("Page.navigate", Map.of("url", run.url().toString())).text("errorText");
        if (!error.isEmpty()) {
            throw new RenderingException(RenderingException.Kind.ERROR, "Chromium does not show it: " + error);
        }
        world = worldOf(mainFrame);
        settle();
    }

    /** Whether it has a document, settled or not. */
    public boolean isLoaded() {
        return world != 0;
    }

    @Override
    public WebUrl url() {
        return run.url();
    }

    @Override
    public Optional<Object> evaluate(String javaScript) {
        return evaluate(Map.of("expression", javaScript));
    }

    @Override
    public boolean click(String selector) {
        boolean found = probe("clickMatch", selector).flag("clicked");
        if (found) {
            settle();
        }
        return found;
    }

    @Override
    public void settle() {
        settle(run.settings().get(PageSettings.QUIET), () -> false);
    }

    @Override
    public void addLink(String reference) {
        run.findings().link(url().resolve(reference).toString(), Hop.LINK, "browser/behaviour");
    }

    /** Clicks one of a snapshot's controls, under the {@link ClickPolicy}. False if it is not there. */
    public boolean clickControl(String path, String label) {
        traffic.clicking();
        int departures = traffic.departures();
        boolean found = probe("clickControl", path, label).flag("clicked");
        if (found) {
            settle(run.settings().get(PageSettings.QUIET), () -> traffic.departures() > departures);
        }
        return found;
    }

    /** How often the page has tried to go to another. */
    public int departures() {
        return traffic.departures();
    }

    /** How many requests the {@link ClickPolicy} has kept back. */
    public int refusals() {
        return traffic.refusals();
    }

    /** Scrolls screen by screen until nothing more comes, and back to the top. */
    public void scrollThrough() {
        long screens = 0;
        for (boolean settled = true; screens < run.settings().get(PageSettings.MAX_SCROLLS); ) {
            if (probe("scroll").flag("moved")) {
                screens++;
                settled = false;
                settle(Duration.ZERO, () -> false);
            } else if (settled) {
                break;
            } else {
                settle();
                settled = true;
            }
        }
        if (screens > 0) {
            if (screens == run.settings().get(PageSettings.MAX_SCROLLS)) {
                run.findings().annotate("render:scrollLimit");
                settle();
            }
            probe("rewind");
        }
    }

    /** Takes the links of every frame. */
    public void collectLinks() {
        takeLinks(world);
        Deque<Fields> frames = new ArrayDeque<>(
                call("Page.getFrameTree", Map.of()).object("frameTree").objects("childFrames"));
        for (int count = 0; count < MAX_FRAMES && !frames.isEmpty(); count++) {
            Fields tree = frames.remove();
            frames.addAll(tree.objects("childFrames"));
            try {
                takeLinks(worldOf(tree.object("frame").text("id")));
            } catch (RenderingException e) {
                // A frame may go at any moment.
                if (e.kind() != RenderingException.Kind.ERROR) {
                    throw e;
                }
            }
        }
    }

    /** Calls a function of probe.js in the main frame. */
    public Fields probe(String function, String... arguments) {
        return probe(world, function, arguments);
    }

    /** The first screen, as a PNG. */
    public byte[] screenshot() {
        return Base64.getDecoder()
                .decode(call("Page.captureScreenshot", Map.of("format", "png")).text("data"));
    }

    /** Whatever the page sends as it goes gets no answer, and so never leaves. */
    public void close() {
        run.browser().listen((_, _) -> {});
        if (!closed) {
            run.allowance().check();
            closed = true;
            run.call(Chromium.BROWSER, "Target.disposeBrowserContext", Map.of("browserContextId", context));
        }
    }

    /** The page must have had its turn before and after the quiet, since a busy one makes no requests either. */
    private void settle(Duration quiet, BooleanSupplier pointless) {
        probe("painted");
        long start = System.nanoTime();
        long limit = run.settings().get(PageSettings.MAX_WAIT).toNanos();
        run.await(() -> pointless.getAsBoolean()
                || System.nanoTime() - start > limit
                || (traffic.isQuietFor(quiet, start)
                        && (quiet.isZero() || (probe("painted").flag("parsed") && traffic.isQuietFor(quiet, start)))));
    }

    private void takeLinks(long frameWorld) {
        for (Fields link : probe(frameWorld, "links").objects("links")) {
            run.findings()
                    .link(link.text("url"), link.flag("embed") ? Hop.EMBED : Hop.LINK, "browser/" + link.text("place"));
        }
    }

    private long worldOf(String frame) {
        return call("Page.createIsolatedWorld", Map.of("frameId", frame, "worldName", WORLD))
                .number("executionContextId");
    }

    private Fields probe(long frameWorld, String function, String... arguments) {
        String expression = "harrowProbe." + function + "(..." + new Json().toJson(List.of(arguments)) + ")";
        return Fields.of(evaluate(Map.of("expression", expression, "contextId", frameWorld))
                .orElse(null));
    }

    private Optional<Object> evaluate(Map<String, Object> what) {
        Map<String, Object> parameters = new HashMap<>(what);
        parameters.put("returnByValue", true);
        parameters.put("awaitPromise", true);
        Fields answer = call("Runtime.evaluate", parameters);
        if (answer.get("exceptionDetails").isPresent()) {
            String thrown = answer.object("result")
                    .text("description")
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new RenderingException(RenderingException.Kind.ERROR, "a script threw " + thrown);
        }
        return answer.object("result").get("value");
    }

    private Fields call(String method, Map<String, Object> parameters) {
        return run.call(session, method, parameters);
    }

    private static String script(String name) {
        try (InputStream in = requireNonNull(Tab.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
