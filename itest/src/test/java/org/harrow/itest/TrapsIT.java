package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traps end by themselves in the assembled product, with a report, and a real series beside them is whole. */
class TrapsIT {
    private static final int TRAP = -4000;
    private static final int ARTICLES = 300;

    @TempDir
    Path folder;

    @Test
    void trapsAreCutAndReportedWhileARealSeriesIsWhole() throws IOException {
        YearMonth now = YearMonth.now(ZoneOffset.UTC);
        try (Site site = Site.plain("127.0.0.2")) {
            site.page("/", "/cal?" + now, "/list?q=a", "/any/", "/article?1", "/a/b/a/b/a/b/");
            route(
                    site,
                    "/cal",
                    query -> "<h1>" + query + "</h1><a href=?"
                            + YearMonth.parse(query).plusMonths(1) + ">next</a>");
            route(site, "/list", query -> "<p>No results</p><a href='?" + query + "&amp;x=1'>more</a>");
            route(
                    site,
                    "/article",
                    query -> "<h1>Article " + query + "</h1><a href=?" + Math.min(Integer.parseInt(query) + 1, ARTICLES)
                            + ">next</a>");
            site.otherwise(Reply.html("<a href=x/y/>1</a><a href=z/>2</a>"));

            String console = crawl(site.url("/"));

            assertThat(site.requested())
                    .filteredOn(target -> target.startsWith("/article"))
                    .hasSize(ARTICLES);
            assertThat(site.requested()).hasSizeLessThan(ARTICLES + 60).contains("/cal?" + now.plusYears(1));
            assertThat(console)
                    .contains("an endless calendar", "a growing query", "answers every path", "a repeating path");
            Archive archive = Archive.of(folder.resolve("job"));
            assertThat(archive.logged(site.url("/any/z/z/")).status()).isEqualTo(TRAP);
            assertThat(archive.logged(site.url("/a/b/a/b/a/b/")).status()).isEqualTo(TRAP);
            archive.validate();
        }
    }

    @Test
    void anAllowedTrapIsFollowed() throws IOException {
        try (Site site = Site.plain("127.0.0.2")) {
            site.page("/", "/a/a/a/page", "/b/b/b/page");

            crawl(site.url("/"), "--set", "traps.allow=/a/");

            assertThat(site.requested()).contains("/a/a/a/page").doesNotContain("/b/b/b/page");
        }
    }

    private static void route(Site site, String path, UnaryOperator<String> pageForQuery) {
        site.route(
                path,
                exchange -> Reply.html(
                                pageForQuery.apply(exchange.getRequestURI().getRawQuery()))
                        .handle(exchange));
    }

    private String crawl(String... arguments) throws IOException {
        Object[] all = Stream.concat(Stream.of("crawl", "--out", "job", "--delay", "0"), Stream.of(arguments))
                .toArray();
        return HarrowProcess.warm(folder).run(all).expectExit(0).console();
    }
}
