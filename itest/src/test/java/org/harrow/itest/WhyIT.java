package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code harrow why}, on one crawl that a page limit has ended, and on one that still runs. */
class WhyIT {
    @TempDir
    static Path folder;

    @AutoClose
    static Site site;

    @BeforeAll
    static void crawl() throws IOException {
        site = Site.plain()
                .route("/robots.txt", Reply.of("text/plain", "User-agent: *\nDisallow: /docs/private\n"))
                .page("/docs/", "private", "gone", "a", "/elsewhere", "big.zip")
                .page("/docs/a", "b")
                .html("/docs/b", "<title>Clear&#27;[2J</title><a href=c>c</a>")
                .page("/docs/c");
        HarrowProcess.warm(folder)
                .run(
                        "crawl",
                        site.url("/docs/"),
                        "--out",
                        "job",
                        "--delay",
                        0,
                        "--exclude",
                        "\\.zip$",
                        "--max-pages",
                        3)
                .expectExit(0);
    }

    @Test
    void aCaptureIsShownWithItsRecordAndItsChainOfLinks() throws IOException {
        ArchivedRecord record = Archive.of(folder.resolve("job")).response(site.url("/docs/b"));

        assertThat(why("job", "/docs/b#top"))
                .startsWith("Captured.")
                .contains(String.valueOf(record.file().getFileName()), " " + record.offset() + "\n")
                .containsSubsequence(
                        "REACHED-AS",
                        "seed",
                        site.url("/docs/\n"),
                        "link",
                        site.url("/docs/a\n"),
                        "link",
                        site.url("/docs/b\n"))
                .doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /docs/private | robots.txt forbids it | Disallow: /docs/private
            /docs/gone    | answered 404          | REACHED-AS
            /docs/big.zip | outside the scope     | \\.zip$
            /elsewhere    | outside the scope     | REACHED-AS
            /docs/c       | queued                | page limit
            /docs/unknown | would be followed     | ACCEPT
            /docs/new.zip | would not be followed | REJECT
            """)
    void whatStoppedAUrlIsNamed(String target, String cause, String detail) throws IOException {
        assertThat(why("job", target)).startsWith("Not captured").contains(cause, detail);
    }

    @Test
    void aRunningCrawlAnswersToo() throws IOException {
        site.page("/live/", "slow", "next");
        Gate gate = site.gate("/live/slow");
        try (HarrowProcess crawl =
                HarrowProcess.warm(folder).start("crawl", site.url("/live/"), "--out", "live", "--delay", 0)) {
            gate.awaitRequest(crawl);

            assertThat(why("live", "/live/")).startsWith("Captured.");
            assertThat(why("live", "/live/next")).contains("queued");
        }
    }

    private static String why(String job, String target) throws IOException {
        return HarrowProcess.warm(folder)
                .run("why", site.url(target), "--out", job)
                .expectExit(0)
                .out();
    }
}
