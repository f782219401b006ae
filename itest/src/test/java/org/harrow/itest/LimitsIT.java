package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsIT {
    @TempDir
    Path folder;

    @AutoClose
    final Sites sites = new Sites();

    @Test
    void capturesExactlyThePageLimitWithEmbedsAndGoesOnWhenItIsRaised() throws IOException {
        for (int host = 1; host <= 12; host++) {
            tree();
        }
        assertThat(crawl("--max-pages", "10").expectExit(0).out()).contains("page limit");
        assertPagesWithEmbeds(10);
        assertThat(archive().text("reports/crawl-report.txt")).contains("Maximum number of documents limit hit");

        assertThat(crawl("--max-pages", "10").expectExit(2).console()).contains("limits.max-pages");
        crawl("--max-pages", "45").expectExit(0);
        assertPagesWithEmbeds(45);
        sites.all().forEach(site -> assertThat(site.requested()).doesNotHaveDuplicates());
        archive().validate();
    }

    @Test
    void budgetsBindEachHostAndSeedAndCanBeRaised() throws IOException {
        Site byHost = tree();
        Site bySeed = tree();
        Path job = Files.createDirectories(folder.resolve("job"));
        String yaml = """
                seeds:
                  urls: [%s, {url: "%s", budget: 3}]
                sheets:
                  - match: [%1$s]
                    set: {limits.pages-per-host: HOST_BUDGET}
                """.formatted(byHost.url("/"), bySeed.url("/"));
        Files.writeString(job.resolve("job.yaml"), yaml.replace("HOST_BUDGET", "5"));
        HarrowProcess.Builder harrow = HarrowProcess.warm(folder);

        assertThat(harrow.run("crawl", "--out", "job", "--delay", "0")
                        .expectExit(0)
                        .out())
                .contains("over budget");
        assertThat(pages(byHost)).hasSize(5);
        assertPagesWithEmbeds(8);
        assertThat(archive().text("reports/quality.csv")).contains("its budget is spent");
        harrow.run("crawl", "--out", "job").expectExit(2);

        Files.writeString(job.resolve("job.yaml"), yaml.replace("HOST_BUDGET", "9"));
        harrow.run("crawl", "--out", "job").expectExit(0);
        assertThat(pages(byHost)).hasSize(9);
        assertThat(pages(bySeed)).hasSize(3);
    }

    @Test
    void endsAtTheByteLimitAndAtTheTimeLimit() throws IOException {
        tree();
        assertThat(crawl("--max-bytes", "2kB").expectExit(0).out()).contains("byte limit");
        assertThat(archive().text("reports/crawl-report.txt")).contains("Maximum amount of data limit hit");
        assertThat(crawl("--new", "--max-time", "1s", "--set", "politeness.min-delay=20ms")
                        .expectExit(0)
                        .out())
                .contains("time limit");
        assertThat(archive().text("reports/crawl-report.txt")).contains("Timelimit hit");
        archive().validate();
    }

    @Test
    void theQualityReviewJudgesEachSeedAndComparesLaunches() throws IOException {
        Site whole = sites.add()
                .html("/", "<a href=/a>a</a><img src=/gone.png><img src=/ad.png>")
                .page("/a");
        Site forbidden = sites.add().route("/", Reply.status(403));
        try (Site elsewhere = Site.plain("127.0.3.9").page("/")) {
            Site moved = sites.add().route("/", Reply.redirect(301, elsewhere.url("/")));
            crawl("--exclude", "ad.png").expectExit(0);
            whole.page("/a", "/b").page("/b");
            crawl("--exclude", "ad.png", "--new").expectExit(0);

            List<String> rows = archive().text("reports/quality.csv").lines().toList();
            assertThat(rows).hasSize(4);
            assertThat(rows.get(1)).matches(whole.url("/") + ",3,\\d+,yes,,[^,]+,200,1,1,0,0,exhausted,1,\\d+,.*");
            assertThat(rows.get(2)).matches(forbidden.url("/") + ",0,\\d+,no,,[^,]+,403,.*answered with 403.*");
            assertThat(rows.get(3))
                    .startsWith(moved.url("/"))
                    .contains("yes,left-site one-page," + elsewhere.url("/") + ",200");
            assertThat(archive().text("reports/seeds-report.txt"))
                    .contains("301 CRAWLED " + moved.url("/") + " " + elsewhere.url("/"));
        }
    }

    /** An endless tree of pages, each with an image, a dead link and a link that redirects. */
    private Site tree() throws IOException {
        return sites.add().otherwise(exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/") || path.matches("/page\\d+")) {
                long page = path.equals("/") ? 1 : Long.parseLong(path.substring("/page".length()));
                Reply.html("<a href=/dead%d>a</a><a href=/to%d>b</a><a href=/page%d>c</a><img src=/image%1$d>"
                                .formatted(page, 2 * page, 2 * page + 1))
                        .handle(exchange);
            } else if (path.startsWith("/to")) {
                Reply.redirect(302, path.replace("to", "page")).handle(exchange);
            } else {
                Reply.of("image/png", path)
                        .withStatus(path.startsWith("/image") ? 200 : 404)
                        .handle(exchange);
            }
        });
    }

    private void assertPagesWithEmbeds(int count) throws IOException {
        assertThat(sites.all().stream().mapToInt(site -> pages(site).size()).sum())
                .isEqualTo(count);
        List<String> captured = archive().capturedUrls();
        for (Site site : sites.all()) {
            for (String page : pages(site)) {
                assertThat(captured)
                        .contains(
                                site.url(page), site.url(page.equals("/") ? "/image1" : page.replace("page", "image")));
            }
        }
    }

    private static List<String> pages(Site site) {
        return site.requested().stream()
                .filter(path -> path.equals("/") || path.startsWith("/page"))
                .toList();
    }

    private HarrowProcess crawl(String... options) throws IOException {
        return HarrowProcess.warm(folder).crawl(sites.seeds(), options);
    }

    private Archive archive() {
        return Archive.of(folder.resolve("job"));
    }
}
