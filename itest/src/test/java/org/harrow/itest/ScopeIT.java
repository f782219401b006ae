package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the assembled product requests, and leaves alone, under each way of setting its scope. */
class ScopeIT {
    @TempDir
    Path folder;

    private Site site;
    private Site other;

    @BeforeEach
    void startSites() throws IOException {
        site = Site.plain("127.0.0.2");
        other = Site.plain("127.0.0.3");
    }

    @AfterEach
    void stopSites() {
        site.close();
        other.close();
    }

    @Test
    void eachSeedHasItsOwnScopeType() throws IOException {
        try (Site third = Site.plain("127.0.0.4")) {
            for (Site each : List.of(site, other, third)) {
                each.html("/a/start", "<img src=/logo.png><a href=sibling>1</a><a href=/b/cousin>2</a>");
            }
            Files.writeString(
                    folder.resolve("seeds.csv"),
                    "url,scope\n%s,page\n%s,\n%s,host\n"
                            .formatted(site.url("/a/start"), other.url("/a/start"), third.url("/a/start")));

            crawl("--seeds", "seeds.csv");

            assertThat(content(site)).containsExactlyInAnyOrder("/a/start", "/logo.png");
            assertThat(content(other)).containsExactlyInAnyOrder("/a/start", "/logo.png", "/a/sibling");
            assertThat(content(third)).containsExactlyInAnyOrder("/a/start", "/logo.png", "/a/sibling", "/b/cousin");
        }
    }

    @Test
    void domainScopeTakesSubdomains() throws IOException {
        String port = ":" + site.port();
        site.page("/", "//blog.town.test" + port + "/inside", "//othertown.test" + port + "/outside");

        crawl(
                "http://www.town.test" + port + "/",
                "--scope",
                "domain",
                "--resolve",
                "www.town.test:127.0.0.2",
                "--resolve",
                "blog.town.test:127.0.0.2",
                "--resolve",
                "othertown.test:127.0.0.2");

        assertThat(content(site)).containsExactlyInAnyOrder("/", "/inside");
    }

    @Test
    void aSeedThatMovedToAPlatformBringsOnlyItsOwnPath() throws IOException {
        site.route("/", Reply.redirect(301, other.url("/club")));
        other.html("/club", "<img src=/logo.png><a href=/club/news>1</a><a href=/club-2>2</a><a href=/>3</a>");

        crawl(site.url("/"));

        assertThat(content(other)).containsExactlyInAnyOrder("/club", "/logo.png", "/club/news");
    }

    @Test
    void directivesExcludesAndSessionIdsShapeTheCrawl() throws IOException {
        site.page(
                "/",
                "/private/a",
                "/ads/a",
                "/cart?sid=" + "a".repeat(32),
                "/cart?sid=" + "b".repeat(32),
                other.url("/open/a"),
                other.url("/closed/a"),
                other.url("/closed/report.pdf"));
        Files.writeString(
                folder.resolve("seeds.txt"),
                String.join("\n", site.url("/"), "-" + site.url("/private/"), "+" + other.url("/open/")));

        crawl("--seeds", "seeds.txt", "--exclude", "/ads/", "--set", "scope.linked-documents=true");

        assertThat(content(site)).containsExactlyInAnyOrder("/", "/cart?sid=" + "a".repeat(32));
        assertThat(content(other)).containsExactlyInAnyOrder("/open/a", "/closed/report.pdf");
    }

    @Test
    void namedRulesRunInOrderAndSheetsOverride() throws IOException {
        site.page(
                "/",
                "/film.mp4",
                "/trailer.mp4",
                "/forum/1",
                "/shop/1",
                "/news/1",
                "/A?utm_source=x",
                "/a",
                other.url("/a"),
                other.url("/b"));
        for (String part : List.of("/forum/", "/shop/", "/news/")) {
            site.page(part + "1", part + "2");
        }
        writeJob("""
                seeds: {urls: ["%s"]}
                scope:
                  rules:
                    - default
                    - {rule: matches-file-pattern, preset: video, decision: reject}
                    - {rule: matches-regex, regex: ".*/trailer.*"}
                    - {rule: matches-regex, regex: ".*/b"}
                    - {rule: on-hosts, hosts: [127.0.0.2, 127.0.0.3], not: true, decision: reject}
                canonicalize:
                  rules: [lowercase, {rule: replace-regex, regex: "(?<=[?&])utm_[a-z]+=[^&]*&?"}, default]
                sheets:
                  - match: ["%s"]
                    set: {scope.max-hops: 1}
                  - rules: [{rule: matches-regex, regex: ".*/forum/.*"}]
                    set: {scope.exclude: ["2$"]}
                """.formatted(site.url("/"), site.url("/shop/")));

        crawl();

        assertThat(content(site))
                .containsExactlyInAnyOrder(
                        "/", "/trailer.mp4", "/forum/1", "/shop/1", "/news/1", "/news/2", "/A?utm_source=x");
        assertThat(content(other)).containsExactly("/b");
    }

    @Test
    void aRuleWithoutItsParameterIsRefusedBeforeAnyFetch() throws IOException {
        writeJob("seeds: {urls: [\"%s\"]}\nscope: {rules: [default, matches-regex]}\n".formatted(site.url("/")));

        String console = HarrowProcess.warm(folder)
                .run("crawl", "--out", "job")
                .expectExit(2)
                .console();

        assertThat(console).contains("matches-regex", "needs a value");
        assertThat(site.requested()).isEmpty();
    }

    private void writeJob(String yaml) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("job")).resolve("job.yaml"), yaml);
    }

    private void crawl(String... arguments) throws IOException {
        Object[] all = Stream.concat(Stream.of("crawl", "--out", "job", "--delay", "0"), Stream.of(arguments))
                .toArray();
        HarrowProcess.warm(folder).run(all).expectExit(0);
    }

    /** The requests, without those that any crawl of a host makes. */
    private static List<String> content(Site site) {
        return site.requested().stream()
                .filter(target ->
                        !Set.of("/robots.txt", "/favicon.ico", "/sitemap.xml").contains(target))
                .toList();
    }
}
