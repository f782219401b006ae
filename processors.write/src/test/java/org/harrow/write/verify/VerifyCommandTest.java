package org.harrow.write.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.harrow.write.TestLaunch.verify;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.harrow.write.TestLaunch;
import org.harrow.write.index.LaunchFolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
    @TempDir
    Path directory;

    private LaunchFolder launch;
    private Path warc;
    private long noiseOffset;

    @BeforeEach
    void crawl() throws IOException {
        TestLaunch crawl = new TestLaunch(directory).start();
        crawl.capture("http://example.org/a", "text/html", "a");
        Visit noise = crawl.capture("http://example.org/noise", Captures.of(200, TestLaunch.noise(200_000)));
        noiseOffset = Long.parseLong(noise.notes().get(Notes.WARC_OFFSET));
        crawl.capture("http://example.org/z", Captures.of(404, new byte[0]));
        launch = crawl.finish();
        warc = launch.warcFiles().getFirst();
    }

    @Test
    void acceptsASoundJobLaunchFolderOrFile() throws IOException {
        Path plain = Files.createDirectory(directory.resolve("other")).resolve("plain.warc");
        Files.write(plain, unpacked());
        for (Path path : List.of(directory, launch.directory(), launch.warcs(), warc, plain)) {
            Result result = verify(path);
            assertThat(result.parts().getFirst())
                    .isEqualTo(new Result.Fields(Map.of("warcs", 1L, "records", 10L, "digests", 3L, "faults", 0L)));
            assertThat(result.status()).isZero();
        }
    }

    @Test
    void refusesAPathWithoutAnArchive() {
        assertThatThrownBy(() -> verify(directory.resolve("absent")))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("does not exist");
        assertThatThrownBy(() -> verify(launch.indexes())).hasMessageContaining("holds no launch");
    }

    @Test
    void findsAChangedByteAnywhere() throws IOException {
        byte[] sound = Files.readAllBytes(warc);
        for (int at :
                List.of(0, 100, (int) noiseOffset + 100_000, sound.length - 20, sound.length - 6, sound.length - 1)) {
            byte[] damaged = sound.clone();
            damaged[at] ^= 0x10;
            Files.write(warc, damaged);
            assertThat(faults(warc)).as("byte %d", at).isNotEmpty();
            assertThat(faults(directory)).anyMatch(fault -> fault.contains("SHA-256"));
        }
    }

    @Test
    void namesTheRecordInWhichAFileWasCut() throws IOException {
        Files.write(warc, Arrays.copyOf(Files.readAllBytes(warc), (int) noiseOffset + 1000));
        assertThat(faults(warc)).last().asString().contains("at offset " + noiseOffset, "ends inside a record");
    }

    @Test
    void findsAPayloadThatDoesNotMatchItsDigest() throws IOException {
        Path plain = directory.resolve("edited.warc");
        Files.writeString(
                plain, new String(unpacked(), ISO_8859_1).replace("\r\n\r\na\r\n", "\r\n\r\nb\r\n"), ISO_8859_1);
        assertThat(faults(plain)).singleElement().asString().contains("the payload digest is");
    }

    @Test
    void acceptsAResponseThatIsMarkedAsCutInsideItsChunking() throws IOException {
        TestLaunch crawl = new TestLaunch(directory.resolve("cut")).start();
        Capture sent = Captures.of(200, "9\r\nab".getBytes(UTF_8), "Transfer-Encoding: chunked");
        Optional<Capture.Truncation> cut = Optional.of(Capture.Truncation.DISCONNECT);
        crawl.capture(
                "http://example.org/",
                new Capture(
                        200, sent.headers(), sent.payload(), sent.payloadDigest(), sent.content(), cut, sent.wire()));
        assertThat(verify(crawl.finish().directory()).status()).isZero();
    }

    @Test
    void faultsKeepTheirPlacesAndOrderAmongManySmallRecordsAndALargeOne() throws IOException {
        TestLaunch crawl = new TestLaunch(directory.resolve("many")).start();
        for (int page = 0; page < 300; page++) {
            crawl.capture(
                    "http://example.org/" + page, Captures.of(200, TestLaunch.noise(page == 150 ? 3 << 20 : 9_000)));
        }
        LaunchFolder many = crawl.finish();
        assertThat(verify(many.directory()).parts().getFirst())
                .isEqualTo(new Result.Fields(Map.of("warcs", 1L, "records", 901L, "digests", 300L, "faults", 0L)));

        Path file = many.warcFiles().getFirst();
        byte[] sound = Files.readAllBytes(file);
        long undated = appendMember(
                file,
                "WARC/1.1\r\nWARC-Type: warcinfo\r\nWARC-Record-ID: <urn:x>\r\nContent-Length: 0\r\n\r\n\r\n\r\n");
        Files.write(file, sound, APPEND);
        long garbled = appendMember(file, "no record\r\n\r\n");
        Files.write(file, sound, APPEND);

        assertThat(faults(file))
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("at offset " + undated + ", WARC-Date is missing"),
                        fault -> assertThat(fault).contains("at offset " + garbled + ",", "was not checked"));
    }

    @Test
    void findsWhereLogAndWarcsDisagree() throws IOException {
        List<String> lines = Files.readAllLines(launch.crawlLog());
        Files.write(
                launch.crawlLog(),
                List.of(lines.get(0), lines.get(0), lines.get(2), lines.get(2).replace("/z", "/y")));
        assertThat(faults(directory))
                .hasSize(3)
                .anyMatch(fault ->
                        fault.contains("crawl.log:2, listed more often than it is stored: http://example.org/a"))
                .anyMatch(fault -> fault.contains("at offset " + noiseOffset + ", not in crawl.log"))
                .anyMatch(fault -> fault.contains("crawl.log:4, no WARC has this record: http://example.org/y"));
    }

    @Test
    void findsWhereIndexAndWarcsDisagree() throws IOException {
        List<String> lines = Files.readAllLines(launch.index());
        Files.write(launch.index(), List.of(lines.get(2), lines.get(0), "broken"));
        assertThat(faults(directory))
                .anyMatch(fault -> fault.contains("index.cdxj:2, the line is out of order"))
                .anyMatch(fault -> fault.contains("index.cdxj:3, cannot be read"))
                .anyMatch(fault -> fault.contains("not in the index: http://example.org/noise"));
    }

    @Test
    void reportsALostOrUnfinishedWarcOnce() throws IOException {
        Path open = Files.move(warc, Path.of(warc + ".open"));
        assertThat(faults(directory)).singleElement().asString().contains("is unfinished");
        Files.delete(open);
        assertThat(faults(directory)).containsExactly("[" + warc + ", is missing]");
    }

    private static long appendMember(Path file, String content) throws IOException {
        long offset = Files.size(file);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file, APPEND))) {
            out.write(content.getBytes(UTF_8));
        }
        return offset;
    }

    private byte[] unpacked() throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(warc))) {
            return in.readAllBytes();
        }
    }

    private static List<String> faults(Path path) throws IOException {
        Result result = verify(path);
        assertThat(result.status()).isEqualTo(1);
        return ((Result.Table) result.parts().getFirst())
                .rows().stream().map(List::toString).toList();
    }
}
