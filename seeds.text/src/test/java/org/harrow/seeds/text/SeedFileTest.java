package org.harrow.seeds.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.testkit.RecordedSeeds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedFileTest {
    private static final List<String> TWO = List.of("http://a.example/", "https://b.example/caf%C3%A9,1");

    @TempDir
    Path folder;

    private final RecordedSeeds sink = new RecordedSeeds();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://a.example/\nhttps://b.example/café,1\n",
                "a.example\r\n\r\n# a comment, url\r\n \tHTTPS://B.example/café,1\u00a0 # why",
                "a.example\rhttps://b.example/café,1#top\r",
                "URL\n\"a.example\"\n\"https://b.example/café,1\"\n",
                "name,url\nA,a.example\n,\n\"B, Inc.\",\"https://b.example/café,1\"\n",
                "Seeds;;\n\nName;Seed URL;\nA;a.example;\nName;Seed URL;\nB;https://b.example/café,1;\n",
                "sep=,\n#,Link,Note\n1, a.example ,\"two\nlines\"\n2, \"https://b.example/café,1\" ,5\" disk\n",
                "domain\turl\nx.example\ta.example\ny.example\thttps://b.example/café,1\n"
            })
    void readsFilesAsPeopleWriteThem(String text) throws IOException {
        assertThat(read("seeds.txt", text.getBytes(UTF_8))).isEqualTo(TWO);
        assertThat(sink.rejections()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A;a.example\nB;https://b.example/café,1",
                "Titel;Adresse\nA;a.example\nB;https://b.example/café,1",
                "Adresse\na.example\nhttps://b.example/café,1"
            })
    void findsTheUrlColumnOfACsvFileByItsContent(String text) throws IOException {
        assertThat(read("seeds.csv", text.getBytes(UTF_8))).isEqualTo(TWO);
        assertThat(sink.rejections()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void followsTheByteOrderMarkInsideGzipToo(String encoding) throws IOException {
        byte[] text = "\ufeffa.example\r\nhttps://b.example/café,1\r\n".getBytes(Charset.forName(encoding));
        assertThat(read("seeds", gzip(text))).isEqualTo(TWO);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ftp://c.example/",
                "Our sites",
                "Sites",
                "42",
                "1.5",
                "someone@c.example",
                "c.example,d.example",
                "http://c.example/ http://d.example/",
                "- c.example",
                "-----;",
                "http://c.example/caf\u00e9",
                "http://"
            })
    void reportsABadLineAndReadsOn(String bad) throws IOException {
        assertThat(read("seeds.txt", ("a.example\r\n\r\n" + bad + "\r\nb.example").getBytes(ISO_8859_1)))
                .containsExactly("http://a.example/", "http://b.example/");
        assertThat(sink.rejections()).singleElement().asString().startsWith("seeds.txt:3: ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "name,url\r\n"})
    void reportsAFailedExport(String text) throws IOException {
        assertThat(read("seeds.csv", text.getBytes(UTF_8))).isEmpty();
        assertThat(sink.rejections()).containsExactly("seeds.csv: the file holds no seeds");
    }

    @Test
    void anEndlessLineCostsOnlyItself() throws IOException {
        assertThat(read("seeds.txt", ("a.example/" + "x".repeat(1_000_000) + "\nb.example").getBytes(UTF_8)))
                .containsExactly("http://b.example/");
        assertThat(sink.rejections()).singleElement().asString().startsWith("seeds.txt:1: the line is longer");
    }

    /** Each line closes a quote and opens the next, so that no row ever ends. */
    @Test
    @Timeout(120)
    void linesOfStrayQuotesCostOnlyThemselves() throws IOException {
        String table = "url,note\n" + "a\",\"b\n".repeat(50_000) + "b.example,c\n";
        assertThat(read("seeds.csv", table.getBytes(UTF_8))).containsExactly("http://b.example/");
        assertThat(sink.rejections()).hasSize(50_000);
    }

    @Test
    void readsDirectives() throws IOException {
        read("seeds.txt", "+example.org\n-http://example.org/shop/\n+http://(org,".getBytes(UTF_8));
        assertThat(sink.directives())
                .containsExactly(
                        new ScopeDirective(true, "http://(org,example,"),
                        new ScopeDirective(false, "http://(org,example,)/shop/"),
                        new ScopeDirective(true, "http://(org,"));
    }

    @Test
    void columnsGiveOptionsAndAttributesAndBadRowsAreReported() throws IOException {
        String table = """
                url,Priority,Max hops,site_id
                a.example,5.0,2.00,17
                b.example,high,,18
                c.example,,,"19
                d.example/1,2,,,20
                ,,,21
                e.example,,,"22"
                """;
        assertThat(read("sites.csv", table.getBytes(UTF_8))).containsExactly("http://a.example/", "http://e.example/");
        Seed first = sink.added().getFirst();
        assertThat(first)
                .isEqualTo(new Seed(
                        first.url(),
                        "sites.csv",
                        5,
                        false,
                        "",
                        Map.of("scope.max-hops", "2"),
                        Map.of("site_id", "17")));
        assertThat(sink.rejections())
                .zipSatisfy(
                        List.of("3: Priority", "4: a double quote", "5: the row has 5 cells", "6: the row has no URL"),
                        (rejection, start) -> assertThat(rejection).startsWith("sites.csv:" + start));
    }

    @Test
    void aCutGzipFileIsAnErrorAndItsLastPartLineIsNoSeed() throws IOException {
        byte[] whole = gzip("a.example/whole\nb.example/0123456789abcdefghij".getBytes(UTF_8));
        assertThatThrownBy(() -> read("seeds.gz", Arrays.copyOf(whole, whole.length - 15)))
                .hasMessageStartingWith("seeds.gz cannot be read");
        assertThat(sink.added()).noneMatch(seed -> seed.url().host().equals("b.example"));
    }

    private List<String> read(String name, byte[] content) throws IOException {
        new SeedFile(Files.write(folder.resolve(name), content), UTF_8).readInto(sink);
        return sink.added().stream().map(seed -> seed.url().toString()).toList();
    }

    static byte[] gzip(byte[] plain) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }
}
