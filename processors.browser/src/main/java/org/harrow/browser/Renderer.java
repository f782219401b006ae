package org.harrow.browser;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.harrow.api.browser.Behaviour;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Store;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.browser.chromium.Allowance;
import org.harrow.browser.chromium.BrowserPool;
import org.harrow.browser.chromium.Chromium;
import org.harrow.browser.chromium.Executable;
import org.harrow.browser.chromium.RenderingException;
import org.harrow.browser.chromium.RenderingException.Kind;
import org.harrow.browser.explore.ExploreSettings;
import org.harrow.browser.page.Findings;
import org.harrow.browser.page.Gateway;
import org.harrow.browser.page.PageRun;
import org.harrow.browser.page.PageSettings;
import org.harrow.browser.page.SharedTraffic;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Renders the pages that need it. The work is done on a thread of its own while the visit's thread keeps watch, so that
 * neither a page nor a behaviour can hang the crawl. Whatever goes wrong, the page goes on to the extractors.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "render", stage = Stage.RENDER, bounded = true)
public final class Renderer implements Processor {
    private static final Setting<Integer> BROWSERS = Setting.of(
            "render.browsers",
            SettingType.range(1, 64),
            "2",
            "How many browsers render at once, each one page. A change holds from the next run.");
    private static final Setting<Long> MAX_MEMORY = Setting.of(
            "render.max-memory",
            SettingType.SIZE,
            "2GiB",
            "A browser that takes more memory for a page is replaced. It is measured on Linux only.");

    private static final Duration MEMORY_INTERVAL = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MAX_ALERTS = 20;
    private static final byte[] PRESENT = new byte[0];

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<Behaviour> behaviours = new CopyOnWriteArrayList<>();

    private final SharedTraffic traffic = new SharedTraffic();
    private final Set<String> alerted = ConcurrentHashMap.newKeySet();
    private @Nullable JobContext job;
    private @Nullable BrowserPool pool;

    @Override
    public List<Setting<?>> settings() {
        List<Setting<?>> own = List.of(
                Need.MODE,
                Need.MIN_TEXT,
                Executable.PATH,
                BROWSERS,
                MAX_MEMORY,
                Rendering.TIMEOUT,
                Rendering.SCREENSHOT,
                Rendering.TEXT);
        return Stream.of(own, PageSettings.ALL, ExploreSettings.ALL)
                .<Setting<?>>flatMap(List::stream)
                .toList();
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return Need.isPossible(settings)
                        && Executable.find(settings, jobDirectory).isEmpty()
                ? List.of(Executable.advice(settings))
                : List.of();
    }

    /** A browser that cannot start is refused now, before a page is archived without what it would have loaded. */
    @Override
    public void start(JobContext context) throws IOException {
        job = context;
        if (Need.isPossible(context.settings())) {
            Allowance allowance = new Allowance(() -> false);
            allowance.grant(Rendering.TIMEOUT.defaultValue(), Executable.PATH);
            try {
                pool().prove(allowance);
            } catch (RenderingException e) {
                stop();
                throw new RefusedException(e.reason(), e);
            }
        }
    }

    @Override
    public synchronized void stop() {
        if (pool != null) {
            pool.close();
        }
    }

    @Override
    public boolean handles(Visit visit) {
        return Need.of(visit);
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        Findings findings = new Findings();
        try {
            BrowserPool browsers = pool();
            Optional<Chromium> browser = browsers.take(visit);
            if (browser.isPresent()) {
                boolean sound = false;
                try {
                    render(visit, browser.get(), findings);
                    sound = true;
                } finally {
                    browsers.giveBack(browser.get(), sound);
                }
            }
        } catch (RenderingException e) {
            report(visit, e, findings);
        }
        findings.addTo(visit);
        if (visit.settings().get(ExploreSettings.ENABLED)) {
            Regex avoided = visit.settings().get(ExploreSettings.AVOID);
            visit.dropLinks(
                    link -> link.hop() == Hop.LINK
                            && avoided.isFoundIn(link.url().requestTarget()),
                    Status.OUT_OF_SCOPE,
                    "it matches " + ExploreSettings.AVOID);
        }
        return Verdict.PROCEED;
    }

    private void render(Visit visit, Chromium browser, Findings findings) {
        if (!browser.isSandboxed()) {
            alertOnce(
                    "Harrow runs as root, so Chromium runs sites' scripts without its sandbox; run Harrow as another user");
        }
        Settings settings = visit.settings();
        Allowance allowance = new Allowance(visit::isCancelled);
        allowance.grant(settings.get(Rendering.TIMEOUT), Rendering.TIMEOUT);
        Gateway gateway = new Gateway(visit, traffic, findings);
        PageRun run = new PageRun(
                visit.url(), settings, browser, allowance, gateway, findings, ExploreSettings.policy(settings));
        Store explored = job().store("explored-states-1");
        Rendering rendering = new Rendering(
                run,
                behaviours.stream()
                        .sorted(Comparator.comparing(
                                behaviour -> behaviour.getClass().getName()))
                        .toList(),
                new PageFiles(job().launchDirectory(), visit.url()),
                fingerprint -> explored.get(fingerprint).isPresent(),
                this::alertOnce);
        try {
            List<String> states = watch(
                    run,
                    visit,
                    CompletableFuture.supplyAsync(
                            rendering::perform,
                            work -> Thread.ofPlatform()
                                    .name("harrow-render")
                                    .daemon()
                                    .start(work)));
            visit.onDone(_ -> states.forEach(fingerprint -> explored.put(fingerprint, PRESENT)));
            job().count("pages rendered", 1);
        } finally {
            gateway.close();
        }
    }

    private static <T> T watch(PageRun run, Visit visit, CompletableFuture<T> work) {
        long measured = System.nanoTime();
        long wanted = measured;
        for (; !work.isDone(); Allowance.nap(work)) {
            long now = System.nanoTime();
            wanted = visit.isCancelled() ? wanted : now;
            if (now - wanted > PATIENCE.toNanos() || run.allowance().isOverdueBy(PATIENCE)) {
                run.allowance().check();
            } else if (now - measured > MEMORY_INTERVAL.toNanos()) {
                measured = now;
                run.browser().limitMemory(run.settings().get(MAX_MEMORY), MAX_MEMORY);
            }
        }
        try {
            return work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void report(Visit visit, RenderingException failure, Findings findings) {
        if (!visit.isCancelled()) {
            findings.annotate("renderFailed:" + failure.kind().name().toLowerCase(Locale.ROOT));
            findings.note("renderError", failure.reason());
            job().count("pages not rendered", 1);
            alertOnce(
                    "a page keeps only its static links, and is marked renderFailed in crawl.log: " + failure.reason());
        }
    }

    private void alertOnce(String message) {
        if (alerted.size() < MAX_ALERTS && alerted.add(message)) {
            job().alert(message);
        }
    }

    private synchronized BrowserPool pool() {
        if (pool == null) {
            Settings settings = job().settings();
            Path executable = Executable.find(settings, job().jobDirectory())
                    .orElseThrow(() -> new RenderingException(Kind.ERROR, Executable.advice(settings)));
            pool = new BrowserPool(executable, settings.get(BROWSERS));
        }
        return pool;
    }

    private JobContext job() {
        return requireNonNull(job);
    }
}
