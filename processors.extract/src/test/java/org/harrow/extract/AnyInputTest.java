package org.harrow.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.harrow.api.plugin.Visit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every extractor, whatever it is given. */
class AnyInputTest extends Extraction {
    private static final List<String> PIECES =
            List.of(("<|>|/|</|/>|=|\"|'|`|\\|\\u{|\\u|\\x|110000|d800|${|{|}|(|)|[|]|,"
                            + "|;|:| |\n|\r|\0|\u00FF|\u00E2\u0080|#|&|&#|?|%|+|/*|*/|//|<!--|-->|<![CDATA[|]]>|<!|<?|@import|url(|image-set("
                            + "|import |from|new URL(|a.png|/b/c.html|http://|http://site.test/|<a href=|<img srcset=|<iframe srcdoc="
                            + "|<script>|<style>|<meta http-equiv=refresh content=|0;url=|<base href=|<loc>|</loc>|<link>|</link>"
                            + "| xml:base=|<description>|</description>|#EXT-X-KEY:URI=\"|rel=|src=|javascript:| onclick=")
                    .split("\\|"));

    /** For a long search: {@code -Dfuzz.rounds=1000000}. */
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1000);

    @ParameterizedTest
    @CsvSource({
        "text/html,",
        "text/css,",
        "text/javascript,",
        "application/manifest+json,",
        "text/xml, <urlset>",
        "text/xml, <rss>",
        "text/xml, <svg>",
        "audio/mpegurl, #EXTM3U"
    })
    void randomTokensGiveDistinctLinksAndNoException(String type, String start) throws IOException {
        var random = new Random(type.hashCode());
        int found = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String body = soup(random);
            Visit visit = extract(
                    200,
                    (start == null ? "" : start) + body,
                    "Content-Type: " + type,
                    "Link: " + soup(random),
                    "Refresh: " + soup(random),
                    "X-Robots-Tag: " + soup(random));

            assertThat(links(visit)).as(body).doesNotHaveDuplicates();
            assertThat(visit.outlinks())
                    .as(body)
                    .allMatch(link -> link.context().matches("[!-~]+"));
            found += visit.outlinks().size();
            job.close();
        }
        assertThat(found).isPositive();
    }

    /** Anything worse than linear would take hours over these. */
    @ParameterizedTest
    @Timeout(120)
    @ValueSource(strings = {"<div>", "<b x=1><p>", "<!--", "<a ", "<svg><desc>", "url(", "/*", "`${", "/[", "\\", "&a"})
    void endlessRepeatsEnd(String unit) throws IOException {
        String repeats = unit.repeat(500_000 / unit.length());

        assertThat(links("text/html", "<img src=a><frame>" + repeats)).containsExactly("E /d/a");
        assertThat(links("text/html", "<img src=a><script>" + repeats)).containsExactly("E /d/a");
        assertThat(links("text/css", "@import 'a';" + repeats)).startsWith("E /d/a");
        assertThat(links("text/xml", "<svg><use href='a'/>" + repeats)).containsExactly("E /d/a");
    }

    @Test
    void linksBelowAHundredThousandTagsAreFound() throws IOException {
        assertThat(links("text/html", "<div>".repeat(100_000) + "<a href=deep>"))
                .containsExactly("L /d/deep");
    }

    @Test
    void aPageOfManyBatchesKeepsAllItsLinksAndItsBase() throws IOException {
        assertThat(links("text/html", "<base href=/b/>" + anchors(50_000)))
                .hasSize(50_000)
                .endsWith("L /b/49999");
    }

    @Test
    void linksPastTheLimitAreMarked() throws IOException {
        job.set("extract.max-links", "10");

        assertThat(extract(200, anchors(10), "Content-Type: text/html").annotations())
                .isEmpty();
        Visit visit = extract(200, anchors(11), "Content-Type: text/html");
        assertThat(visit.outlinks()).hasSize(10);
        assertThat(visit.annotations()).containsExactly("linksTrunc:max-links");
    }

    private static String anchors(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> "<a href=" + n + ">x</a>")
                .collect(Collectors.joining());
    }

    private static String soup(Random random) {
        return random.ints(random.nextInt(40), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }
}
