package org.harrow.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueriesTest {
    private static Harvest harvest;

    @BeforeAll
    static void crawl(@TempDir Path folder) throws IOException {
        harvest = new Harvest(folder);
        try (Harvest.Launch launch = harvest.launch("2026-03-31")) {
            launch.html(
                    "http://a.example/rye",
                    "<title>Rye</title><p>Winter r<b>ye</b> is sown.<p>Harrows level the field.<script>hidden</script>");
            launch.html(
                    "http://www.a.example/oats",
                    "<title>Oats</title>Oats follow rye in winter. <a href=x>Home</a><a href=y>Caf&eacute;</a> har&shy;vest");
            launch.html(
                    "http://a.example/long",
                    "filler words ".repeat(500) + "a «needle» in hay " + "more straw ".repeat(500));
            launch.html("http://a.example/zh", "<p>国家图书馆保存中文网\n页。猫");
            launch.html("http://a.example/ko", "<p>도서관에서 웹을 보존합니다");
            launch.add(
                    "http://a.example/ja",
                    200,
                    "<meta charset=shift_jis>東京のﾃﾞｼﾞﾀﾙアーカイブを調べる ＷＡＲＣ".getBytes(Charset.forName("Shift_JIS")),
                    "Content-Type: text/html");
            launch.add(
                    "http://a.example/plain",
                    200,
                    "Größe <b>plain</b>".getBytes(ISO_8859_1),
                    "Content-Type: text/plain; charset=latin1");
            launch.add(
                    "http://a.example/packed",
                    200,
                    gzip("<p>squeezed"),
                    "Content-Type: text/html",
                    "Content-Encoding: gzip");
            launch.add(
                    "http://a.example/chunked",
                    200,
                    "3\r\nbar\r\n3\r\nley\r\n0\r\n\r\n".getBytes(UTF_8),
                    "Content-Type: text/plain",
                    "Transfer-Encoding: chunked");
            launch.add("http://a.example/untyped", 200, "<html>sniffed".getBytes(UTF_8));
            launch.add("http://a.example/gone", 404, "rye".getBytes(UTF_8), "Content-Type: text/html");
            launch.add("http://a.example/css", 200, "rye {}".getBytes(UTF_8), "Content-Type: text/css");
            launch.seed = Seed.of(WebUrl.parse("http://b.example/"), "test").withColumn("site", "Seven");
            launch.html(
                    "http://b.example/other",
                    "Some words on the price of rye and of other things that are sold at the market");
        }
        harvest.index(false);
    }

    @AfterAll
    static void close() throws IOException {
        harvest.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rye                     | rye oats other
            winter RYE              | rye oats
            "winter rye"            | rye
            “rye in winter          | oats
            rye -oats NOT price     | rye
            (squeezed OR hidden) AND squeezed | packed
            title:oats              | oats
            harrow                  | rye
            squee*                  | packed
            hidden                  |
            cafe home harvest       | oats
            größe "b plain"         | plain
            barley                  | chunked
            sniffed                 | untyped
            图书馆 网页              | zh
            猫                      | zh
            书图                    |
            アーカイブ デジタル warc  | ja
            「東京の」               | ja
            京都                    |
            도서관                   | ko
            """)
    void findsAndRanks(String query, String expected) throws IOException {
        assertThat(String.join(" ", harvest.found(query))).isEqualTo(Objects.toString(expected, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host=a.example                  | rye oats
            host=https://WWW.a.example/x    | oats
            attribute=site=seven            | other
            attribute=site=8                |
            seed=http://b.example           | other
            from=2026-03-31                 | rye oats other
            to=2026-03                      | rye oats other
            from=2026-03-31T12:00:01        |
            to=2025                         |
            skip=1                          | oats other
            limit=1                         | rye
            """)
    void filters(String option, String expected) throws IOException {
        assertThat(String.join(" ", harvest.found("rye", option))).isEqualTo(Objects.toString(expected, ""));
    }

    @Test
    void marksWhatMatchedInAShortPassage() throws IOException {
        assertThat(harvest.column("snippet", "\"winter rye\""))
                .containsExactly("«Winter rye» is sown. Harrows level the field.");
        assertThat(harvest.column("snippet", "图书馆")).containsExactly("国家«图书馆»保存中文网 页。猫");
        assertThat(harvest.column("snippet", "hay needl*").getFirst())
                .matches("…(filler|words) .* a ‹«needle»› in «hay» more .*(more|straw)…")
                .hasSizeLessThan(200);
    }

    @ParameterizedTest
    @CsvSource({
        "from=yesterday, is no date",
        "to=2026-02-30, is no date",
        "attribute=site, NAME=VALUE",
        "limit=0, --limit",
        "host=a b, --host"
    })
    void refusesABadFilterInWords(String option, String words) {
        assertThatThrownBy(() -> harvest.search("rye", option))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(words);
    }

    @Test
    void anyQueryGivesAResultOrARefusal() throws IOException {
        List<String> pieces = List.of(
                "rye", "winter", "\"", "-", "*", " ", " ", " OR ", " NOT ", "(", "\\", "title:", "図", "ﾃﾞ", "\ud800",
                "\0", "~", "»");
        Random random = new Random(1);
        int answered = 0;
        for (int round = 0; round < 1000; round++) {
            String query = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            try {
                answered += harvest.found(query).isEmpty() ? 0 : 1;
            } catch (RefusedException e) {
                assertThat(e).hasMessage("the query has no word to look for");
            }
        }
        assertThat(answered).isGreaterThan(50);
        assertThat(harvest.found("r* ".repeat(200))).isNotEmpty();
        assertThatThrownBy(() -> harvest.found("rye ".repeat(201))).hasMessageContaining("200 words");
    }

    private static byte[] gzip(String text) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
