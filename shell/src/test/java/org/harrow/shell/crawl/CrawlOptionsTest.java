package org.harrow.shell.crawl;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.RefusedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrawlOptionsTest {
    @Test
    void optionsBecomeSettingsAndStayText() {
        CrawlOptions options = CrawlOptions.ofCrawl(List.of(
                "example.org/a",
                "--delay",
                "2",
                "--exclude",
                "a,b",
                "http://example.com/",
                "--exclude=${env:HOME}",
                "--wacz",
                "--set",
                "description=@file a=b",
                "--set",
                "politeness.max-delay=9s"));

        assertThat(options.settingsOver(Map.of()))
                .isEqualTo(Map.of(
                        "seeds.urls", List.of("example.org/a", "http://example.com/"),
                        "politeness.min-delay", "2",
                        "politeness.max-delay", "9s",
                        "scope.exclude", List.of("a,b", "${env:HOME}"),
                        "wacz.enabled", "true",
                        "description", "@file a=b"));
    }

    @Test
    void optionsWinOverAProfileButAddToItsExcludes() {
        CrawlOptions options = CrawlOptions.ofCrawl(List.of("--scope", "page", "--exclude", "/print/"));

        assertThat(options.settingsOver(Map.of("scope.type", "host", "scope.exclude", "/cart/", "contact", "c")))
                .isEqualTo(Map.of("scope.type", "page", "scope.exclude", List.of("/cart/", "/print/"), "contact", "c"));
    }

    @Test
    void aPathIsNotTakenForASeed(@TempDir Path job) throws IOException {
        Path file = Files.writeString(job.resolve("job.yaml"), "");

        assertThatThrownBy(CrawlOptions.ofCrawl(List.of(job.toString()))::folder)
                .hasMessageContaining("--out DIR");
        assertThatThrownBy(CrawlOptions.ofCrawl(List.of(file.toString()))::folder)
                .hasMessageContaining("--seeds FILE");
    }

    @Test
    void theFolderIsNamedAfterTheFirstSeed(@TempDir Path folder) throws IOException {
        Path seeds = Files.writeString(
                folder.resolve("list.csv"), "# see a.txt\r\nname,url\r\nOne,\"HTTP://Example.ORG/a\"\r\n", UTF_16);

        assertThat(CrawlOptions.ofCrawl(List.of("--seeds", seeds.toString())).folder())
                .endsWithRaw(Path.of("crawls/example.org"));
        assertThat(CrawlOptions.ofCrawl(List.of("https://example.com:8443/")).folder())
                .endsWithRaw(Path.of("crawls/example.com"));
    }

    @Test
    void aRefusalDoesNotRepeatAPassword() {
        assertThatThrownBy(() -> CrawlOptions.ofDemo(List.of("http://user:hunter2@example.org/")))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("example.org")
                .hasMessageNotContaining("hunter2");
    }
}
