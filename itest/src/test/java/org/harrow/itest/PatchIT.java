package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code harrow patch} on a finished launch. */
class PatchIT {
    @TempDir
    Path directory;

    private Site site;
    private Archive archive;

    @BeforeEach
    void serve() throws IOException {
        site = Site.plain()
                .page("/a/", "one", "two")
                .page("/a/one")
                .page("/a/two")
                .page("/b/", "three")
                .page("/b/three");
        archive = Archive.of(directory.resolve("job"));
        Files.writeString(
                directory.resolve("seeds.csv"), "url,site_id\n" + site.url("/a/") + ",7\n" + site.url("/b/") + ",8\n");
    }

    @AfterEach
    void stopAndVerify() throws IOException {
        site.close();
        harrow().run("verify", "job").expectExit(0);
    }

    @Test
    void fetchesWhatFailedWithItsEmbedsAndItsSeedsAttributes() throws IOException {
        site.route("/a/two", Reply.status(403));
        crawl();
        site.html("/a/two", "<img src=/photo.png>").route("/photo.png", Reply.of("image/png", "photo"));

        assertThat(patch("--failed")).containsExactly("/a/two", "/photo.png");
        CrawlLogLine mended = archive.logged(site.url("/a/two"));
        assertThat(List.of(mended.status(), mended.hops(), mended.via())).containsExactly(200, "L", site.url("/a/"));
        ArchivedRecord photo = archive.records("metadata").getLast();
        assertThat(photo.file().toString()).endsWith("-patch.warc.gz");
        assertThat(photo.text()).contains("seedAttribute: site_id=7");
        assertThat(archive.records("warcinfo").getLast().text()).contains("label: patch");
        assertThat(patch("--failed")).isEmpty();
    }

    @Test
    void triesAgainAHostThatWasGivenUp() throws IOException {
        site.route("/robots.txt", HttpExchange::close);
        harrow().run("crawl", site.url("/b/"), "--out", "job", "--delay", "0").expectExit(3);
        assertThat(archive.text("logs/crawl.jsonl")).contains("the host never answered");
        site.route("/robots.txt", Reply.status(404));

        assertThat(patch("--failed")).containsExactly("/b/", "/favicon.ico", "/b/three");
    }

    @Test
    void fetchesListedUrlsOrOneSeedAgain() throws IOException {
        crawl();
        site.page("/outside", "/further");
        Files.writeString(directory.resolve("list.txt"), "\uFEFF# missing\r\n\r\n " + site.url("/outside") + " \r\n");

        assertThat(patch(site.url("/a/one"), "--list", "list.txt")).containsExactlyInAnyOrder("/a/one", "/outside");
        assertThat(patch("--seed", site.url("/b/"))).containsExactlyInAnyOrder("/b/", "/b/three");
        assertThat(archive.text("reports/crawl-report.txt")).contains("seeds crawled: 2");
        assertThat(harrow().run("patch", "--out", "job", "--seed", site.url("/c/"))
                        .expectExit(2)
                        .console())
                .contains("is not a seed");
    }

    @Test
    void aCrawlFinishesAPatchThatWasCutShortUnderItsLabel() throws IOException {
        crawl("--max-pages", "2");
        site.page("/a/slow").page("/a/late");
        Gate gate = site.gate("/a/slow");
        try (HarrowProcess patch =
                HarrowProcess.in(directory).start("patch", "--out", "job", site.url("/a/slow"), site.url("/a/late"))) {
            gate.awaitRequest(patch);
            patch.signal("INT");
            patch.awaitConsole("Stopping");
            patch.signal("INT");
            patch.expectExit(130);
        }
        gate.open();

        harrow().run("crawl", "--out", "job").expectExit(0);
        assertThat(archive.response(site.url("/a/slow")).file().toString()).endsWith("-patch.warc.gz");
        assertThat(site.requested()).contains("/a/late").doesNotContain("/b/three");

        harrow().run("crawl", "--out", "job", "--max-pages", "100").expectExit(0);
        assertThat(archive.response(site.url("/b/three")).file().toString()).doesNotEndWith("-patch.warc.gz");
    }

    @Test
    void leavesAloneWhatALimitLeftQueued() throws IOException {
        crawl("--max-pages", "2");
        site.page("/a/extra");

        assertThat(patch(site.url("/a/extra"))).containsExactly("/a/extra");
    }

    @Test
    void reextractingFetchesOnlyWhatIsNewlyFoundAlsoBehindRevisits() throws IOException {
        site.html("/a/one", "<link rel=stylesheet href=s.css>")
                .route("/a/s.css", Reply.of("text/css", "p { background: url(paper.png) }"))
                .route("/a/paper.png", Reply.of("image/png", "paper"));
        crawl("--set", "services.disable=extract-css");
        crawl("--set", "services.disable=extract-css", "--new", "--dedup");
        assertThat(site.requested()).doesNotContain("/a/paper.png");
        Files.writeString(archive.job().resolve("job.yaml"), "seeds: {file: ../seeds.csv}\nservices: {disable: []}\n");

        assertThat(patch("--reextract")).containsExactly("/a/paper.png");
    }

    private void crawl(String... options) throws IOException {
        Stream<String> usual = Stream.of(
                "crawl", "--seeds", "seeds.csv", "--out", "job", "--delay", "0", "--set", "warc.attributes=site_id");
        harrow().run(Stream.concat(usual, Stream.of(options)).toArray()).expectExit(0);
    }

    /** Patches, and returns what the site was asked for. */
    private List<String> patch(String... arguments) throws IOException {
        int before = site.requested().size();
        harrow().run(Stream.concat(Stream.of("patch", "--out", "job"), Stream.of(arguments))
                        .toArray())
                .expectExit(0);
        return site.requested().stream()
                .skip(before)
                .filter(target -> !target.equals("/robots.txt"))
                .toList();
    }

    private HarrowProcess.Builder harrow() {
        return HarrowProcess.warm(directory);
    }
}
