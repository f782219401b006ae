package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPInputStream;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.Captures;
import org.harrow.write.TestLaunch;
import org.harrow.write.TestLaunch.Stored;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netpreserve.jwarc.MessageVersion;

class WarcWriterTest {
    @TempDir
    Path directory;

    private TestLaunch launch;

    @BeforeEach
    void makeLaunch() {
        launch = new TestLaunch(directory);
    }

    @Test
    void writesWarcinfoThenResponseRequestAndMetadata() throws IOException {
        launch.job()
                .set("operator", "The Archive")
                .set("warc.attributes", List.of("site_id"))
                .set("warc.label", "patch");
        launch.start();
        Seed seed = Seed.of(WebUrl.parse("http://user:secret@example.org/a|b"), "test")
                .withColumn("site_id", "7")
                .withColumn("owner", "private");
        Visit visit = launch.job().visit(Candidate.of(seed.withColumn("robots", "ignore")));
        visit.fetched(Captures.of(200, "hello".getBytes(UTF_8), "Content-Type: text/html"));
        visit.addLink("/kept", Hop.LINK, "a/@href");
        visit.addLink("/dropped", Hop.EMBED, "img/@src");
        visit.dropLinks(link -> link.hop() == Hop.EMBED, Status.TRAP, "a trap");
        launch.store(visit);

        Path warc = launch.finish().warcFiles().getFirst();
        List<Stored> records = TestLaunch.read(warc);
        assertThat(warc.getFileName().toString()).matches("WEB-\\d{17}-00000-patch\\.warc\\.gz");
        assertThat(records)
                .extracting(record -> record.header().type())
                .containsExactly("warcinfo", "response", "request", "metadata");
        assertThat(records).allMatch(record -> record.header().version().equals(MessageVersion.WARC_1_1));
        assertThat(records.get(0).text())
                .contains(
                        "operator: The Archive\r\n",
                        "robots: obey\r\n",
                        "label: patch\r\n",
                        "bundle: org.harrow.testkit 0.1.0");
        Stored response = records.get(1);
        assertThat(response.text()).isEqualTo("HTTP/1.1 200 Test\r\nContent-Type: text/html\r\n\r\nhello");
        assertThat(response.field("WARC-Target-URI")).isEqualTo("http://example.org/a|b");
        assertThat(response.field("WARC-IP-Address")).isEqualTo("127.0.0.1");
        assertThat(records.get(2).field("WARC-IP-Address")).isEqualTo("127.0.0.1");
        assertThat(records.get(2).field("WARC-Concurrent-To")).isEqualTo(response.field("WARC-Record-ID"));
        assertThat(records.get(3).text())
                .contains("seed: \r\n", "robotsPolicy: ignore", "seedAttribute: site_id=7")
                .contains(
                        "outlink: http://example.org/kept L a/@href", "outlink: http://example.org/dropped E img/@src")
                .doesNotContain("private", "secret");
        assertThat(visit.notes())
                .containsEntry(Notes.WARC_FILENAME, warc.getFileName().toString())
                .containsEntry(Notes.WARC_OFFSET, Long.toString(response.offset()));
    }

    @Test
    void writesALookupAsOneRecordAndMarksACut() throws IOException {
        launch.start();
        Capture whole = Captures.of(200, "20000101000000\n".getBytes(UTF_8), "Content-Type: text/dns");
        launch.capture("dns:example.org", variant(whole, Status.DNS_SUCCESS, Optional.empty()));
        launch.capture("http://example.org/", variant(whole, 200, Optional.of(Capture.Truncation.TIME)));

        List<Stored> records = TestLaunch.read(launch.finish().warcFiles().getFirst());
        assertThat(records.get(1).field("Content-Type")).isEqualTo("text/dns");
        assertThat(records.get(1).text()).isEqualTo("20000101000000\n");
        assertThat(records.get(2).field("WARC-Truncated")).isEqualTo("time");
    }

    @Test
    void textFromASiteCannotStartALine() throws IOException {
        launch.start();
        Visit visit = launch.job().page("http://example.org/", "text/html", "");
        visit.addLink("mailto:a\r\nforged: 1", Hop.LINK, "a\r\nforged: 2");
        visit.note(Notes.CHARSET, "x\nforged: 3");
        launch.store(visit);

        assertThat(TestLaunch.read(launch.finish().warcFiles().getFirst())
                        .getLast()
                        .text()
                        .lines())
                .anyMatch(line -> line.startsWith("outlink"))
                .noneMatch(line -> line.startsWith("forged"));
    }

    @Test
    void refusesNamesThatLeaveTheFolderOrCouldRepeat() {
        assertThatThrownBy(() -> WarcSettings.PREFIX.parse("../x")).hasMessageContaining("warc.prefix");
        assertThatThrownBy(() -> WarcSettings.TEMPLATE.parse("a/${serialno}")).hasMessageContaining("file name");
        assertThatThrownBy(() -> WarcSettings.TEMPLATE.parse("${prefix}")).hasMessageContaining("lacks ${serialno}");
        assertThatThrownBy(() -> WarcSettings.TEMPLATE.parse("${port}${serialno}"))
                .hasMessageContaining("unknown variable");
    }

    @Test
    void rollsBySizeAndNeverReusesAName() throws IOException {
        for (int run = 0; run < 2; run++) {
            launch = new TestLaunch(directory);
            launch.job().set("warc.max-size", "1").set("warc.template", "w${serialno}");
            launch.start().capture("http://example.org/a" + run, "text/plain", "a");
            launch.capture("http://example.org/b" + run, "text/plain", "b");
            launch.finish();
        }
        assertThat(launch.folder().warcFiles())
                .extracting(file -> file.getFileName().toString())
                .containsExactly("w00000.warc.gz", "w00001.warc.gz", "w00002.warc.gz", "w00003.warc.gz");
        assertThat(Manifest.read(launch.folder())).hasSize(5);
    }

    @Test
    void everyCaptureOfManyThreadsIsOnceInASortedIndexAndEveryFileInTheManifest() throws Exception {
        launch.job().set("warc.max-size", "40KB").set("warc.own-file-size", "19KB");
        launch.start();
        List<Future<Visit>> visits = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 200; i++) {
                Capture capture = Captures.of(200, TestLaunch.noise(i * 100));
                String url = "http://www.example.org/P" + i + "?b=1&a=2";
                visits.add(threads.submit(() -> launch.capture(url, capture)));
            }
        }
        for (Future<Visit> visit : visits) {
            visit.get();
        }
        LaunchFolder folder = launch.finish();

        List<String> lines = Files.readAllLines(folder.index());
        assertThat(lines).hasSize(200).isSorted().first().asString().startsWith("org,example)/p0?a=2&b=1 ");
        for (IndexEntry entry : lines.stream().map(IndexEntry::parse).toList()) {
            byte[] warc =
                    Files.readAllBytes(folder.warcs().resolve(entry.location().filename()));
            InputStream member =
                    new ByteArrayInputStream(warc, (int) entry.location().offset(), (int)
                            entry.location().length());
            assertThat(new String(new GZIPInputStream(member).readAllBytes(), ISO_8859_1))
                    .contains("WARC-Type: response", "WARC-Target-URI: " + entry.url() + "\r\n")
                    .doesNotContain("WARC-Type: request");
        }
        Map<String, String> manifest = Manifest.read(folder);
        assertThat(manifest).hasSize(folder.warcFiles().size() + 1);
        for (Map.Entry<String, String> sum : manifest.entrySet()) {
            byte[] file = Files.readAllBytes(folder.directory().resolve(sum.getKey()));
            assertThat(sum.getValue())
                    .isEqualTo(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(file)));
        }
    }

    @Test
    void aLaunchThatNeverEndedIsIndexedByTheNext() throws IOException {
        launch.start().capture("http://example.org/", "text/plain", "a");
        launch.job().close();
        Files.move(launch.folder().directory(), directory.resolve("1999"));
        assertThat(TestLaunch.verify(directory).status()).isEqualTo(1);

        launch = new TestLaunch(directory).start();
        launch.capture("http://example.org/", "text/plain", "b");
        launch.finish();
        assertThat(TestLaunch.verify(directory).status()).isZero();
    }

    @Test
    void aVisitThatIsNeverDoneLeavesNothingBehind() throws IOException {
        launch.job().set("warc.own-file-size", "1");
        WarcWriter writer = launch.job().start(new WarcWriter());
        try (Visit visit = launch.job().page("http://example.org/", "text/plain", "large")) {
            writer.process(visit);
        }
        assertThat(launch.folder().warcs()).isEmptyDirectory();
    }

    private static Capture variant(Capture of, int status, Optional<Capture.Truncation> cut) {
        return new Capture(status, of.headers(), of.payload(), of.payloadDigest(), of.content(), cut, of.wire());
    }
}
