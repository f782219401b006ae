package org.harrow.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.harrow.api.browser.Behaviour;
import org.harrow.api.plugin.Notes;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.browser.chromium.RenderingException;
import org.harrow.browser.chromium.RenderingException.Kind;
import org.harrow.browser.explore.Exploration;
import org.harrow.browser.explore.ExploreSettings;
import org.harrow.browser.explore.Explorer;
import org.harrow.browser.page.PageRun;
import org.harrow.browser.page.Tab;
import org.jspecify.annotations.Nullable;

/** The steps that one page goes through in its browser. For one thread, which may be given up. */
final class Rendering {
    static final Setting<Duration> TIMEOUT = Setting.of(
            "render.timeout",
            SettingType.DURATION,
            "60s",
            "How long a page may take to load, settle and scroll. It then gives what it has, or its browser is replaced.");
    static final Setting<Boolean> SCREENSHOT = Setting.of(
            "render.screenshot",
            SettingType.BOOLEAN,
            "false",
            "Save the first screen of each rendered page in the launch's folder screenshots/.");
    static final Setting<Boolean> TEXT = Setting.of(
            "render.text",
            SettingType.BOOLEAN,
            "false",
            "Save the text of each rendered page in the launch's folder text/.");

    /** The time for taking what a page has when its own is up, and for closing it. */
    static final Duration GRACE = Duration.ofSeconds(5);

    private final PageRun run;
    private final List<Behaviour> behaviours;
    private final PageFiles files;
    private final Predicate<String> exploredElsewhere;
    private final Consumer<String> alerts;
    private @Nullable Tab tab;

    /** Whether the browser may have a tab that cannot be closed. */
    private boolean strayTab;

    Rendering(
            PageRun run,
            List<Behaviour> behaviours,
            PageFiles files,
            Predicate<String> exploredElsewhere,
            Consumer<String> alerts) {
        this.run = run;
        this.behaviours = behaviours;
        this.files = files;
        this.exploredElsewhere = exploredElsewhere;
        this.alerts = alerts;
    }

    /** Returns the fingerprints of the states that it has explored. If it throws, the browser must not be used again. */
    List<String> perform() {
        boolean inTime = true;
        try {
            loadAnew();
        } catch (RenderingException e) {
            if (e.kind() != Kind.TIMEOUT || tab == null || !tab.isLoaded()) {
                throw e;
            }
            inTime = false;
        }
        run.allowance().grant(inTime ? run.settings().get(TIMEOUT) : GRACE, TIMEOUT);
        harvest(requireNonNull(tab));
        run.findings().annotate("rendered");
        if (!inTime) {
            run.findings().annotate("render:timeLimit");
        }
        List<String> explored = inTime && run.settings().get(ExploreSettings.ENABLED) ? explore() : List.of();
        leaveBrowser();
        return explored;
    }

    /** The page's results stand whatever happens here. */
    private void leaveBrowser() {
        run.allowance().grant(GRACE, TIMEOUT);
        try {
            requireNonNull(tab).close();
        } catch (RenderingException _) {
            strayTab = true;
        }
        if (strayTab) {
            run.browser().kill();
        }
    }

    private Tab loadAnew() {
        if (tab != null) {
            tab.close();
        }
        strayTab = true;
        Tab fresh = new Tab(run);
        strayTab = false;
        tab = fresh;
        fresh.load();
        behaviours.forEach(behaviour -> perform(behaviour, fresh));
        fresh.scrollThrough();
        return fresh;
    }

    private void perform(Behaviour behaviour, Tab page) {
        String name = behaviour.getClass().getSimpleName();
        try {
            if (behaviour.appliesTo(run.url())) {
                run.findings().annotate("behaviour:" + name);
                behaviour.perform(page);
            }
        } catch (RuntimeException | LinkageError e) {
            run.browser().checkAlive();
            run.allowance().check();
            run.findings().annotate("behaviourFailed:" + name);
            alerts.accept("the behaviour " + name + " failed: " + e);
        }
    }

    private void harvest(Tab page) {
        page.collectLinks();
        String title = page.probe("title").text("title");
        if (!title.isEmpty()) {
            run.findings().note(Notes.TITLE, title);
        }
        if (run.settings().get(TEXT)) {
            run.findings()
                    .note(
                            "text",
                            files.write(
                                    "text",
                                    ".txt",
                                    page.probe("text").text("text").getBytes(UTF_8)));
        }
        if (run.settings().get(SCREENSHOT)) {
            run.findings().note("screenshot", files.write("screenshots", ".png", page.screenshot()));
        }
    }

    private List<String> explore() {
        Optional<Exploration> exploration =
                new Explorer(run, requireNonNull(tab), this::loadAnew, exploredElsewhere).explore();
        exploration.ifPresent(done -> {
            run.findings().annotate("explored:" + done.reason());
            run.findings()
                    .note(
                            "states",
                            files.write(
                                    Exploration.FOLDER, ".json", done.toJson().getBytes(UTF_8)));
        });
        return exploration.map(Exploration::exploredFingerprints).orElse(List.of());
    }
}
