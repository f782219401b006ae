package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.fetch.WireServer.response;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.awaitility.Awaitility;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest extends FetchFixture {
    private static final String OK = "HTTP/1.1 200 OK\r\n";
    private static final String CHUNKED = OK + "Transfer-Encoding: chunked\r\n\r\n";

    static Stream<String> untidyResponses() {
        return Stream.of(
                OK + "Content-Length: 4\r\n\r\nabcd",
                "HTTP/1.1 200\r\nContent-Length: 4\r\n\r\nabcd",
                "http/1.1  200 fine\nContent-Length : 4\n\nabcd",
                OK + "Content-Length: 4\r\nContent-Length: 4, 4\r\n\r\nabcd",
                OK + "stray words\r\n\u00e2X: \u00ff\r\nFolded: a\r\n b\r\nContent-Length: 4\r\n\r\nabcd",
                OK + "Long: " + "a".repeat(60_000) + "\r\n" + "Many: 1\r\n".repeat(500)
                        + "Content-Length: 4\r\n\r\nabcd",
                CHUNKED + "2\r\nab\r\n02;note=x\r\ncd\r\n0\r\nTrailer: y\r\n\r\n",
                CHUNKED + "4  \nabcd\n0\n\n");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("untidyResponses")
    void keepsTheExactBytesAndTheConnection(String wire) throws IOException {
        site.on("*", wire);
        fetch(site.url("/first"));
        Capture capture = capture(fetch(site.url("//a|b?c=%zz")));

        assertThat(text(capture.wire().response())).isEqualTo(wire);
        assertThat(text(capture.wire().request()))
                .isEqualTo(site.last().text())
                .startsWith("GET //a|b?c=%zz HTTP/1.1\r\n");
        assertThat(wire.substring(0, capture.wire().headLength()))
                .matches("(?s).*\n\r?\n")
                .doesNotContain("ab");
        assertThat(text(capture.payload())).isEqualTo("abcd");
        assertThat(capture.payloadDigest())
                .isEqualTo(Captures.of(200, "abcd".getBytes(UTF_8)).payloadDigest());
        assertThat(capture.truncation()).isEmpty();
        assertThat(site.connections).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.0 200 OK", "ICY 200 OK", OK + "Content-Length: many", OK + "Content-Length: 1, 2"})
    void readsToTheEndWithoutAUsableLength(String head) throws IOException {
        Capture capture =
                capture(fetch(site.thenClose("/", head + "\r\n\r\nabcd").url("/")));

        assertThat(text(capture.payload())).isEqualTo("abcd");
        assertThat(capture.truncation()).isEmpty();
    }

    @Test
    void leavesOutInterimResponsesAndSurplus() throws IOException {
        site.on(
                "/a",
                "\r\nHTTP/1.1 103 Early Hints\r\nLink: </x>\r\n\r\n" + response(200, "a") + response(200, "forged"));
        site.on("/b", "HTTP/1.1 204 No Content\r\nContent-Length: 4\r\n\r\noops")
                .on("/c", response(200, "c"));

        assertThat(text(capture(fetch(site.url("/a"))).wire().response())).isEqualTo(response(200, "a"));
        assertThat(capture(fetch(site.url("/b"))).payload().size()).isZero();
        assertThat(text(capture(fetch(site.url("/c"))).payload())).isEqualTo("c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                OK + "Transfer-Encoding: identity\r\nContent-Length: 4\r\n\r\nabcd",
                OK + "Content-Length: 99\r\nTransfer-Encoding: Chunked\r\n\r\n4\r\nabcd\r\n0\r\n\r\n",
                "HTTP/1.0 200 OK\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nabcd\r\n0\r\n\r\n"
            })
    void keepsNoConnectionAfterABodyWhoseEndIsInDoubt(String wire) throws IOException {
        Capture capture = capture(fetch(site.on("/1", wire).url("/1")));

        assertThat(text(capture.wire().response())).isEqualTo(wire);
        assertThat(text(capture.payload())).isEqualTo("abcd");
        assertThat(capture.truncation()).isEmpty();
        assertThat(fetch(site.url("/2")).status()).isEqualTo(404);
        assertThat(site.connections).hasSize(2);
    }

    @Test
    void replacesAStaleConnectionUnseen() throws IOException {
        site.thenClose("*", response(200, "a"));

        assertThat(fetch(site.url("/1")).status()).isEqualTo(200);
        assertThat(fetch(site.url("/2")).status()).isEqualTo(200);
        assertThat(site.targets()).containsExactly("/robots.txt", "/1", "/2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {OK + "Content-Length: 9\r\n\r\nabcd", CHUNKED + "9\r\nabcd", CHUNKED + "4\r\nabcd\r\nzz\r\n"})
    void marksABodyThatEndsEarly(String wire) throws IOException {
        Capture capture = capture(fetch(site.thenClose("/", wire).url("/")));

        assertThat(capture.truncation()).contains(Capture.Truncation.DISCONNECT);
        assertThat(text(capture.wire().response())).isEqualTo(wire);
        assertThat(text(capture.payload())).isEqualTo("abcd");
    }

    @Test
    void tellsFaultsThatMayPassFromThoseThatWillNot() throws IOException {
        site.thenClose("/ssh", "SSH-2.0-server\r\n").thenClose("/nothing", "");

        assertThat(missed(fetch(site.url("/ssh"))).temporary()).isFalse();
        assertThat(missed(fetch(site.url("/nothing"))).temporary()).isTrue();
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
            assertThat(missed(fetch(link(site.url("/"), Hop.PREREQUISITE, "http://127.0.0.1:" + deaf.getLocalPort()))))
                    .returns(Status.CONNECT_FAILED, Outcome.Missed::status)
                    .returns(true, Outcome.Missed::temporary);
        }
    }

    @Test
    void decodesContentAndKeepsThePayload() throws IOException {
        // One uncompressed meta-block of four bytes, and an empty last one.
        String brotli = "\u008b\u0001\u0080abcd\u0003";
        Map<String, String> payloads = Map.of(
                "gzip", gzip("abcd"),
                "deflate", deflate(false),
                "Deflate", deflate(true),
                "br", brotli,
                "br, gzip", gzip(brotli),
                "x-gzip", "abcd",
                "utf-8", "abcd");
        for (Map.Entry<String, String> coded : payloads.entrySet()) {
            site.on("/", response(200, coded.getValue(), "Content-Encoding: " + coded.getKey()));
            Capture capture = capture(fetch(site.url("/")));

            assertThat(text(capture.content())).as(coded.getKey()).isEqualTo("abcd");
            assertThat(text(capture.payload())).isEqualTo(coded.getValue());
        }
    }

    @Test
    void sendsTheRefererOfABrowserValidatorsAndTheOperatorsHeaders() throws IOException {
        job.set("http.headers", Map.of("Accept-Language", "de", "accept-encoding", ""));
        fetch(link(site.url("/from?q"), Hop.LINK, site.url("/")));
        assertThat(site.last().header("Referer")).isEqualTo(site.url("/from?q"));
        fetch(link("http://user:secret@127.0.0.9/from", Hop.EMBED, site.url("/")));
        assertThat(site.last().header("Referer")).isEqualTo("http://127.0.0.9/");

        Visit visit = job.visit(link("https://127.0.0.9/from", Hop.EMBED, site.url("/")));
        visit.note(Notes.IF_NONE_MATCH, "\"1\"\r\nForged: yes");
        attempt(visit);
        assertThat(site.last().text())
                .contains("Accept-Language: de\r\n", "If-None-Match: \"1\"  Forged: yes\r\n")
                .doesNotContain("Referer", "Accept-Encoding");
    }

    @Test
    void keepsNoMoreIdleConnectionsThanAllowed() throws IOException {
        job.set("http.idle-connections", "2");
        for (int i = 0; i < 6; i++) {
            fetch(site.url("host" + i + ".localhost", "/"));
        }
        Awaitility.await()
                .until(() -> site.connections.stream()
                                .filter(socket -> !socket.isClosed())
                                .count()
                        == 2);
    }

    static String gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(ISO_8859_1));
        }
        return bytes.toString(ISO_8859_1);
    }

    private static String deflate(boolean raw) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(6, raw);
                OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            out.write("abcd".getBytes(ISO_8859_1));
        }
        return bytes.toString(ISO_8859_1);
    }
}
