package org.harrow.rules.traps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.rules.traps.SimulatedCrawl.links;

import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real sites that look like traps are captured whole, without an alert. */
class RealSitesTest extends InTestJob {
    private static final List<String> WORDS =
            List.of("river mill bridge school harvest council fair storm choir road".split(" "));

    @ParameterizedTest
    @ValueSource(strings = {"<h1>Page #</h1>", "", "<p>Loading</p><script>show(#)</script>"})
    void fiftyThousandNumberedPagesInAChain(String text) throws IOException {
        assertChainIsWhole(50_000, n -> "/page/" + n, n -> text.replace("#", "" + n));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1900, 202_001, 20_200_101})
    void idsThatLookLikeDates(int first) throws IOException {
        assertChainIsWhole(3000, n -> "/events?id=" + (first + n), n -> "<h1>Event " + (first + n) + "</h1>");
    }

    @Test
    void fiftyThousandDailyArticlesThatDifferOnlyInANumber() throws IOException {
        assertChainIsWhole(50_000, n -> "/news/" + today.minusDays(n), n -> "<h1>Issue " + n + "</h1>");
    }

    @Test
    void articlesWithIdsWhateverTheirDate() throws IOException {
        assertChainIsWhole(5000, n -> "/" + today.plusDays(n) + "/story-" + n, n -> "<h1>Story " + n + "</h1>");
    }

    @ParameterizedTest
    @ValueSource(ints = {1660, 2300})
    void aDiaryWithTextWhateverItsDate(int year) throws IOException {
        assertChainIsWhole(3000, n -> "/diary/" + LocalDate.of(year, 1, 1).plusDays(n), RealSitesTest::prose);
    }

    @Test
    void aCalendarWithMonthsBetweenItsEvents() throws IOException {
        assertChainIsWhole(
                3000, n -> "/day/" + today.minusDays(n), n -> n % 150 == 0 ? prose(n) : "<p>Nothing today</p>");
    }

    @Test
    void aComicWithNothingButAPicture() throws IOException {
        assertChainIsWhole(
                2000, n -> "/" + today.minusDays(n), n -> "<img src=\"/strips/" + today.minusDays(n) + ".png\">");
    }

    @Test
    void aTreeOfNumberedPagesWithOneText() throws IOException {
        Map<String, String> pages = new HashMap<>();
        for (int n = 1; n < 4096; n++) {
            pages.put("/p/" + n, "<p>Same words</p>" + (n < 2048 ? links(2 * n, 2 * n + 1) : ""));
        }
        assertWhole("/p/1", pages);
    }

    @Test
    void listsThatAddPageAndItemToTheirQuery() throws IOException {
        Map<String, String> pages = new HashMap<>();
        pages.put("/", links(IntStream.range(0, 100).mapToObj(c -> "?c=" + c).toArray()));
        for (int c = 0; c < 100; c++) {
            pages.put("/?c=" + c, links("?c=" + c + "&page=1"));
            for (int p = 1; p <= 12; p++) {
                String list = "/?c=" + c + "&page=" + p;
                String item = list + "&item=" + (1000 + c * 12 + p);
                pages.put(list, "<h1>Catalogue</h1>" + links(item, "?c=" + c + "&page=" + Math.min(p + 1, 12)));
                pages.put(item, "An item");
            }
        }
        assertWhole("/", pages);
    }

    @Test
    void foldersWithTheSameNamesAtEveryLevel() throws IOException {
        Map<String, String> pages = new HashMap<>();
        addFolders(pages, "/", List.of("north/", "south/", "east/", "west/"), 3, true);
        addFolders(pages, "/tiles/", List.of("0/", "1/", "2/", "3/"), 5, false);
        pages.merge("/", links("tiles/"), String::concat);
        job.set("scope.max-path-repetitions", "3");
        assertWhole("/", pages);
    }

    @Test
    void aFrontPageUnderSeveralNames() throws IOException {
        String front = links("/docs/", "index.html", "guide/a.html");
        assertWhole(
                "/docs",
                Map.of("/docs", front, "/docs/", front, "/docs/index.html", front, "/docs/guide/a.html", "A guide"));
    }

    private static void addFolders(
            Map<String, String> pages, String path, List<String> names, int depth, boolean prose) {
        pages.put(
                path,
                (prose ? prose(pages.size()) : "<h1>" + path + "</h1>") + (depth > 0 ? links(names.toArray()) : ""));
        if (depth > 0) {
            names.forEach(name -> addFolders(pages, path + name, names, depth - 1, prose));
        }
    }

    private static String prose(int seed) {
        return new Random(seed)
                .ints(12, 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining(" ", "<p>", "</p>"));
    }

    private void assertChainIsWhole(int length, IntFunction<String> target, IntFunction<String> text)
            throws IOException {
        Map<String, String> pages = new HashMap<>();
        for (int n = 0; n < length; n++) {
            pages.put(target.apply(n), text.apply(n) + links(target.apply(Math.min(n + 1, length - 1))));
        }
        assertWhole(target.apply(0), pages);
    }

    private void assertWhole(String seed, Map<String, String> pages) throws IOException {
        Set<String> fetched = SimulatedCrawl.run(job, seed, pages::get);

        assertThat(job.alerts()).isEmpty();
        assertThat(pages.keySet().stream().filter(page -> !fetched.contains(page)))
                .isEmpty();
    }
}
