package org.harrow.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeedTest {
    private static final String PROSE = "<p>" + "Some words. ".repeat(100) + "</p>";
    private static final String SCRIPT = "<script src=a.js></script>";

    @TempDir
    Path folder;

    @Test
    void autoRendersScriptsWithLittleTextOrAnEmptyApplication() throws IOException {
        Map<String, String> auto = Map.of("render.mode", "auto");
        assertThat(needs(auto, "<p>Loading" + SCRIPT)).isTrue();
        assertThat(needs(auto, "<body><noscript>" + PROSE + "</noscript>" + SCRIPT))
                .isTrue();
        assertThat(needs(auto, PROSE + "<div id=root></div>" + SCRIPT)).isTrue();
        assertThat(needs(auto, "<script>" + "x();".repeat(100_000) + "</script>"))
                .isTrue();
        assertThat(needs(auto, "<div id=root>" + PROSE + "</div>" + SCRIPT)).isFalse();
        assertThat(needs(auto, "<script type=module>import '/app.js'</script>")).isTrue();
        assertThat(needs(auto, "<p>Short<script>focus()</script>")).isFalse();
        assertThat(needs(auto, "<p>Short")).isFalse();
        assertThat(needs(auto, "<script type=application/ld+json>" + "1".repeat(500) + "</script>"))
                .isFalse();
    }

    @Test
    void exploringTakesAnyScriptUnlessAModeIsSet() throws IOException {
        assertThat(needs(Map.of(), SCRIPT)).isFalse();
        assertThat(needs(Map.of("render.mode", "always"), PROSE)).isTrue();
        assertThat(needs(Map.of("explore.enabled", "true"), PROSE + SCRIPT)).isTrue();
        assertThat(needs(Map.of("explore.enabled", "true"), PROSE)).isFalse();
        assertThat(needs(Map.of("explore.enabled", "true", "render.mode", "auto"), PROSE + SCRIPT))
                .isFalse();
    }

    private boolean needs(Map<String, String> settings, String html) throws IOException {
        try (TestJob job = new TestJob(folder)) {
            settings.forEach(job::set);
            return Need.of(job.page("https://example.org/", "text/html", html));
        }
    }
}
