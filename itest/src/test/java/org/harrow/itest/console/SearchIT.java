package org.harrow.itest.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Search through the command line, the shell and the console. */
class SearchIT {
    private static final String PHRASE = "\"sown in autumn\"";
    private static final String COMMANDS = "/api/v1/jobs/farm/commands/";
    private static final String PDF = """
            %PDF-1.4
            1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
            2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
            3 0 obj <</Type/Page/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
            4 0 obj <</Length 34>>
            stream
            BT /F 12 Tf (Threshing rye) Tj ET
            endstream endobj
            trailer <</Root 1 0 R>>
            """;

    @TempDir
    Path folder;

    @Test
    void findsAPhraseThroughAllThreeFacesOnceEnabledMidCrawl() throws IOException {
        try (Site site = farm();
                Site other = Site.plain("127.0.0.2").html("/", "<p>Foreign rye");
                ServedConsole console = new ServedConsole(folder, "--auth", ServedConsole.AUTH)) {
            Gate last = site.gate("/last");
            Path job = console.job("farm", """
                    politeness: {min-delay: 0, max-delay: 0}
                    seeds: {urls: [{url: "%s", site_id: 7}, "%s"]}
                    """.formatted(site.url("/"), other.url("/")));
            console.call("POST", COMMANDS + "launch", Map.of()).expect(200);
            last.awaitRequest(console.process);
            assertThat(search(console, "rye").text()).contains("has no search index");
            assertThat(job.resolve("search-index")).doesNotExist();

            console.call("POST", COMMANDS + "set", Map.of("key", "index.enabled", "value", "true"))
                    .expect(200);
            console.process.await(
                    "the earlier captures are found",
                    () -> search(console, "rye").text().contains("3 matches"));

            assertThat(harrow("search", "--out", job, PHRASE))
                    .contains(site.url("/"), "Rye & oats", "is «sown in autumn»");
            assertThat(harrow("shell", "-c", "search farm '" + PHRASE + "' --attribute site_id=7"))
                    .contains("is «sown in autumn»");
            assertThat(console.get("/jobs/farm/search?query=" + URLEncoder.encode(PHRASE, UTF_8))
                            .expect(200)
                            .text())
                    .contains("Rye &amp; oats", "is <mark>sown in autumn</mark> &lt;script&gt;");
            assertThat(console.get("/jobs/farm/search?query=rye&limit=1&host=").text())
                    .contains("skip&#x3D;1\">More hits");
            assertThat(search(console, "threshing").text()).contains("/report.pdf");

            console.call("POST", COMMANDS + "withdraw", Map.of("seed", other.url("/")))
                    .expect(200);
            assertThat(search(console, "foreign").text()).contains("Nothing matches");

            last.open();
            console.awaitState("farm", "FINISHED");
            assertThat(search(console, "収穫").text()).contains("/last");
            console.call("POST", COMMANDS + "index", Map.of("rebuild", true)).expect(200);
            assertThat(console.get(COMMANDS + "search?query=rye&attribute=site_id%3D7")
                            .text())
                    .contains("2 matches");
            assertThat(search(console, "foreign").text()).contains("Nothing matches");
        }
    }

    @Test
    void catchesUpAfterAKillAndHoldsEachCaptureOnce() throws IOException {
        try (Site site = Site.plain()) {
            for (int page = 0; page < 200; page++) {
                site.html("/" + page, "furrow " + page + " <a href=" + (page + 1) + ">next</a>");
            }
            Gate early = site.gate("/50");
            Gate late = site.gate("/150");
            Object[] crawl = {"crawl", site.url("/0"), "--out", "job", "--delay", 0, "--set", "index.enabled=true"};
            try (HarrowProcess killed = HarrowProcess.in(folder).start(crawl)) {
                early.awaitRequest(killed);
                killed.await(
                        "some pages are indexed",
                        () -> harrow("search", "--out", "job", "furrow").contains("50 matches"));
                early.open();
                late.awaitRequest(killed);
                killed.kill();
            }
            late.open();
            // What recovery cuts away is fetched again, and then says something else.
            for (int page = 50; page < 200; page++) {
                site.html("/" + page, "furrow again " + page + " <a href=" + (page + 1) + ">next</a>");
            }
            assertThat(harrow("search", "--out", "job", "furrow")).contains("The crawl was interrupted");

            harrow(crawl);

            assertThat(harrow("search", "--out", "job", "furrow", "--versions"))
                    .contains("200 matches.")
                    .doesNotContain("not indexed");
        }
    }

    @Test
    void indexesLargePagesInASmallHeap() throws IOException {
        try (Site site = Site.plain()) {
            // A million characters a page, and no word twice: the most that the index's buffer can be given.
            site.otherwise(exchange -> {
                String name = exchange.getRequestURI().getPath().substring(1);
                Reply.html(IntStream.range(0, 80_000)
                                .mapToObj(word -> "<b>" + name + "x" + word + "</b> ")
                                .collect(Collectors.joining()))
                        .handle(exchange);
            });
            site.page("/", IntStream.range(0, 24).mapToObj(page -> "/p" + page).toArray(String[]::new));
            HarrowProcess crawl = HarrowProcess.in(folder)
                    .javaOption("-Xmx128m")
                    .fullyCompiled()
                    .run("crawl", site.url("/"), "--out", "job", "--delay", 0, "--set", "index.enabled=true")
                    .expectExit(0);
            assertThat(crawl.console()).doesNotContain("search index");
            assertThat(harrow("search", "--out", "job", "p23x79999")).contains("1 match.");
        }
    }

    private static Site farm() throws IOException {
        return Site.plain()
                .html(
                        "/",
                        "<title>Rye &amp; oats</title>Winter rye is sown in autumn &lt;script&gt; <a href=report.pdf>.</a><a href=last>.</a>")
                .route("/robots.txt", Reply.of("text/plain", "# rye"))
                .route("/report.pdf", Reply.of("application/pdf", PDF))
                .route("/last", Reply.of("text/plain; charset=euc-jp", "秋の収穫です".getBytes(Charset.forName("EUC-JP"))));
    }

    private static ServedConsole.Answer search(ServedConsole console, String query) {
        return console.get(COMMANDS + "search?query=" + URLEncoder.encode(query, UTF_8));
    }

    private String harrow(Object... words) throws IOException {
        return HarrowProcess.warm(folder).run(words).expectExit(0).out();
    }
}
