package org.harrow.write.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.testkit.Captures;
import org.harrow.write.TestLaunch;
import org.harrow.write.TestLaunch.Stored;
import org.harrow.write.index.Original;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netpreserve.jwarc.WarcDigest;

class DeduplicationTest {
    private static final byte[] LOGO = TestLaunch.noise(5000);

    @TempDir
    Path directory;

    @Test
    void aPayloadOfAnEarlierLaunchBecomesARevisitOfItsRecord() throws IOException {
        TestLaunch first = launch();
        first.capture("http://example.org/a", "text/html", "same");
        first.capture("http://example.org/b", "text/html", "old");
        first.capture("http://example.org/empty", "text/html", "");
        first.capture("http://example.org/gone", Captures.of(404, "error".getBytes(UTF_8)));
        Stored original =
                TestLaunch.read(first.finishAs("1999").warcFiles().getFirst()).get(1);

        TestLaunch second = launch();
        assertThat(second.capture("http://example.org/moved", "text/html", "same")
                        .annotations())
                .containsExactly("duplicate:digest");
        for (String text : List.of("new", "", "error")) {
            assertThat(second.capture("http://example.org/b", "text/html", text).notes())
                    .doesNotContainKey(Notes.DUPLICATE);
        }

        Stored revisit = TestLaunch.read(second.finish().warcFiles().getFirst()).get(1);
        assertThat(revisit.field("WARC-Profile"))
                .isEqualTo("http://netpreserve.org/warc/1.1/revisit/identical-payload-digest");
        assertThat(revisit.field("WARC-Refers-To")).isEqualTo(original.field("WARC-Record-ID"));
        assertThat(revisit.field("WARC-Refers-To-Date")).isEqualTo(original.field("WARC-Date"));
        assertThat(revisit.field("WARC-Refers-To-Target-URI")).isEqualTo("http://example.org/a");
        assertThat(revisit.field("WARC-Payload-Digest")).isEqualTo(original.field("WARC-Payload-Digest"));
        assertThat(revisit.text()).endsWith("text/html\r\n\r\n");
    }

    @Test
    void readsOtherCrawlsIndexesInTheirCommonForms() throws IOException {
        Files.writeString(
                directory.resolve("legend.cdx"),
                "\uFEFF CDX a b k s m\r\nhttp://old.example/1 20200101000000 "
                        + digest("1").base32() + " 200 text/html\r\n\r\n");
        Files.writeString(
                directory.resolve("bare.cdx"),
                "example,old)/2 20200101000000 http://old.example/2 text/html 200 "
                        + digest("2").base32() + " - - 9 0 a.warc.gz\n");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(directory.resolve("index.cdxj.gz")))) {
            out.write(
                    ("!meta 0 {}\nexample,old)/3 20200101000000123 {\"url\": \"http://old.example/3\", \"status\": 200, \"digest\": \"sha1:"
                                    + digest("3").hex() + "\"}\n")
                            .getBytes(UTF_8));
        }
        TestLaunch launch = launch("legend.cdx", "bare.cdx", "index.cdxj.gz");

        for (String text : List.of("1", "2", "3")) {
            assertThat(Original.of(launch.capture("http://example.org/", "text/html", text)))
                    .contains(new Original(
                            "http://old.example/" + text,
                            Instant.parse("2020-01-01T00:00:00Z"),
                            digest(text).prefixedBase32(),
                            ""));
        }
        assertThat(launch.job().alerts()).isEmpty();
    }

    @Test
    void namesAnIndexThatIsMissingOrBroken() throws IOException {
        assertThat(new Deduplicator().check(Settings.of(Map.of("dedup.indexes", List.of("absent.cdx"))), directory))
                .singleElement()
                .asString()
                .startsWith("dedup.indexes: ")
                .contains("absent.cdx");
        Files.writeString(directory.resolve("broken.cdx"), "\nnot an index\n");
        assertThat(launch("broken.cdx").job().alerts())
                .singleElement()
                .asString()
                .contains("broken.cdx:2: neither");
    }

    @Test
    void asksConditionallyOnlyForTypesWithoutLinksAndKeepsDoingSo() throws IOException {
        TestLaunch first = launch();
        List<String> linking = List.of(
                "text/html",
                "text/css",
                "image/svg+xml",
                "audio/x-mpegurl",
                "application/pdf",
                "application/octet-stream");
        for (String type : linking) {
            first.capture(
                    "http://example.org/" + type,
                    Captures.of(200, type.getBytes(UTF_8), "Content-Type: " + type, "ETag: \"1\""));
        }
        first.capture("http://example.org/logo", Captures.of(200, LOGO, "Content-Type: image/png", "ETag: \"1\""));
        first.finishAs("1990");

        for (String name : List.of("1991", "1992")) {
            TestLaunch later = launch();
            for (String type : linking) {
                assertThat(later.capture("http://example.org/" + type, type, name)
                                .notes())
                        .doesNotContainKey(Notes.IF_NONE_MATCH);
            }
            Visit logo = later.capture("http://example.org/logo", Captures.of(304, new byte[0], "ETag: \"1\""));
            assertThat(logo.notes()).containsEntry(Notes.IF_NONE_MATCH, "\"1\"");
            assertThat(logo.annotations()).containsExactly("duplicate:server-not-modified");
            assertThat(later.job().counter("bytes not downloaded")).isEqualTo(LOGO.length);
            Stored revisit = TestLaunch.read(later.finishAs(name).warcFiles().getFirst())
                    .reversed()
                    .get(2);
            assertThat(revisit.field("WARC-Profile")).endsWith("server-not-modified");
            assertThat(revisit.field("WARC-Payload-Digest"))
                    .isEqualTo(Captures.of(200, LOGO).payloadDigest());
        }
    }

    private TestLaunch launch(String... indexes) throws IOException {
        TestLaunch launch = new TestLaunch(directory);
        launch.job()
                .set("dedup.enabled", "true")
                .set("dedup.conditional", "true")
                .set("dedup.indexes", List.of(indexes));
        return launch.start(new ConditionalRequests(), new Deduplicator());
    }

    private static WarcDigest digest(String text) {
        return new WarcDigest(Captures.of(200, text.getBytes(UTF_8)).payloadDigest());
    }
}
