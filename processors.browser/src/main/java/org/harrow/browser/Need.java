package org.harrow.browser;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.html.Encodings;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.browser.explore.ExploreSettings;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Whether a page is to be rendered. */
record Need(boolean exists) {
    /** Which pages are rendered. */
    enum Mode {
        OFF,
        AUTO,
        ALWAYS
    }

    static final Setting<Optional<Mode>> MODE = Setting.of(
            "render.mode",
            SettingType.choice(Mode.class).optional(),
            "",
            "Which pages are rendered in Chromium. With auto, those that have scripts and little text. If left empty,"
                    + " none, unless explore.enabled is set.");
    static final Setting<Long> MIN_TEXT = Setting.of(
            "render.min-text",
            SettingType.COUNT,
            "500",
            "With render.mode auto, a page with scripts is rendered if it has fewer characters of text than this.");

    /** Enough to judge by. The visit's shared document would hold its memory while the page waits for a browser. */
    private static final int SAMPLE_BYTES = 256 << 10;

    /** Less is a snippet, which builds no page. */
    private static final int MIN_INLINE_SCRIPT = 100;

    /** Where the common frameworks put an application. */
    private static final String MOUNT_POINTS =
            "#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-view], [ui-view]";

    static boolean isPossible(Settings settings) {
        return settings.get(MODE).map(mode -> mode != Mode.OFF).orElseGet(() -> settings.get(ExploreSettings.ENABLED));
    }

    static boolean of(Visit visit) {
        return isPossible(visit.settings())
                && visit.memo(Need.class, () -> new Need(judge(visit))).exists();
    }

    private static boolean judge(Visit visit) {
        Role role = visit.candidate().role();
        if (visit.status() != 200 || (role != Role.PAGE && role != Role.GUESS) || !Html.isHtml(visit)) {
            return false;
        }
        Optional<Mode> mode = visit.settings().get(MODE);
        if (mode.equals(Optional.of(Mode.ALWAYS))) {
            return true;
        }
        Document page = sample(visit.capture().orElseThrow());
        List<Element> scripts =
                page.select("script").stream().filter(Need::runs).toList();
        if (mode.isEmpty()) {
            return !scripts.isEmpty() || page.selectFirst("[onclick]") != null;
        }
        page.select("noscript, template").remove();
        return (scripts.stream().anyMatch(Need::loadsCode)
                        || scripts.stream()
                                        .mapToInt(script -> script.data().length())
                                        .sum()
                                >= MIN_INLINE_SCRIPT)
                && (page.body().text().length() < visit.settings().get(MIN_TEXT)
                        || page.select(MOUNT_POINTS).stream().anyMatch(mount -> !mount.hasText()));
    }

    private static boolean runs(Element script) {
        String type = script.attr("type").strip().toLowerCase(Locale.ROOT);
        return type.isEmpty() || type.equals("module") || type.contains("javascript") || type.contains("ecmascript");
    }

    private static boolean loadsCode(Element script) {
        return script.hasAttr("src") || script.data().contains("import");
    }

    private static Document sample(Capture capture) {
        try (InputStream content = capture.content().open()) {
            return Jsoup.parse(new String(content.readNBytes(SAMPLE_BYTES), Encodings.ofMarkup(capture)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
