package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.harrow.write.TestLaunch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredCaptureTest {
    @TempDir
    Path directory;

    @Test
    void givesBackTheContentOfPlainAndOfChunkedGzippedResponses() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("<a href=x>".getBytes(UTF_8));
        }
        String chunked = Integer.toHexString(packed.size()) + "\r\n" + packed.toString(ISO_8859_1) + "\r\n0\r\n\r\n";
        TestLaunch launch = new TestLaunch(directory).start();
        List<Visit> visits = List.of(
                launch.capture("http://example.org/plain", "text/html", "<a href=x>"),
                launch.capture(
                        "http://example.org/coded",
                        Captures.of(
                                200,
                                chunked.getBytes(ISO_8859_1),
                                "Content-Type: text/html",
                                "Transfer-Encoding: chunked",
                                "Content-Encoding: gzip")));
        Path warc = launch.finish().warcFiles().getFirst();

        for (Visit visit : visits) {
            Capture capture =
                    StoredCapture.read(warc, Long.parseLong(visit.notes().get(Notes.WARC_OFFSET)), visit);
            assertThat(capture.mediaType()).isEqualTo("text/html");
            assertThat(capture.content().open()).hasContent("<a href=x>");
        }
    }

    @Test
    void aWronglyEncodedResponseStillGivesItsHeaders() throws IOException {
        TestLaunch launch = new TestLaunch(directory).start();
        Visit visit = launch.capture(
                "http://example.org/",
                Captures.of(200, "not gzip at all".getBytes(UTF_8), "Content-Encoding: gzip", "Link: </x>"));
        Path warc = launch.finish().warcFiles().getFirst();

        Capture capture = StoredCapture.read(warc, Long.parseLong(visit.notes().get(Notes.WARC_OFFSET)), visit);
        assertThat(capture.headers().first("Link")).contains("</x>");
        assertThat(capture.content().size()).isZero();
    }
}
