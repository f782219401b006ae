package org.harrow.itest.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.harrow.itest.Archive;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResponse;

/** Scaled down, but the download is still larger than the heap. */
class HostileServersIT {
    private static final int MEGABYTES = 300;
    private static final int MEGABYTE = 1_000_000;

    @TempDir
    Path folder;

    private final List<Site> sites = new ArrayList<>();

    @AfterEach
    void closeSites() {
        sites.forEach(Site::close);
    }

    @Test
    void everyLimitIsMarkedInASmallHeap() throws IOException {
        String download = hostile(repeating((long) MEGABYTES * MEGABYTE, MEGABYTES, MEGABYTE, 0));
        String stream = hostile(repeating(0, Integer.MAX_VALUE, MEGABYTE, 0));
        String drip = hostile(repeating(MEGABYTE, MEGABYTE, 1, 200));
        String headers = hostile(Reply.html("").withHeader("X-Long", "a".repeat(300_000)));
        String bomb = hostile(Reply.of("text/html", zeros(300)).withHeader("Content-Encoding", "gzip"));
        String cookies = hostile(exchange -> {
            IntStream.range(0, 5000).forEach(i -> exchange.getResponseHeaders().add("Set-Cookie", "c" + i + "=1"));
            Reply.html("").handle(exchange);
        });

        Path job = Files.createDirectory(folder.resolve("job"));
        Files.writeString(job.resolve("job.yaml"), "sheets: [{match: ['" + drip + "'], set: {http.rate-window: 1s}}]");
        crawl(
                        List.of(download, stream, drip, headers, bomb, cookies),
                        "http.max-stream-size=20MB",
                        "http.max-decoded-size=20MB")
                .expectExit(0);

        Archive archive = Archive.of(job);
        assertThat(archive.logged(stream).annotations()).contains("lenTrunc");
        assertThat(archive.logged(drip).annotations()).contains("timeTrunc");
        assertThat(archive.logged(headers).annotations()).contains("headerLimit");
        assertThat(archive.logged(bomb).annotations()).contains("decodeTrunc");
        assertThat(archive.logged(cookies).annotations()).contains("cookieLimit");
        assertThat(storedPayloads(archive))
                .containsEntry(download, (long) MEGABYTES * MEGABYTE + " NOT_TRUNCATED")
                .hasEntrySatisfying(stream, stored -> assertThat(stored).endsWith(" LENGTH"))
                .hasEntrySatisfying(drip, stored -> assertThat(stored).endsWith(" TIME"));
    }

    @Test
    void anotherHostIsCrawledWhileServersStallAndCtrlCEndsTheWait() throws IOException {
        Site healthy = site();
        IntStream.range(0, 50).forEach(i -> healthy.page("/" + i, "/" + (i + 1)));
        Gate start = healthy.gate("/0");
        Site silent = site();
        Gate never = silent.gate("/");
        String drip = hostile(repeating(MEGABYTE, MEGABYTE, 1, 200));
        try (ServerSocket mute = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"));
                HarrowProcess crawl = crawl(
                        List.of(
                                silent.url("/"),
                                drip,
                                "https://127.0.0.1:" + mute.getLocalPort() + "/",
                                healthy.url("/0")),
                        "http.connect-timeout=0",
                        "http.idle-timeout=0",
                        "http.min-rate=0")) {
            never.awaitRequest(crawl);
            start.open();
            crawl.await(
                    "the healthy site's last page", () -> healthy.requested().contains("/50"));
            crawl.signal("INT");
            crawl.awaitConsole("Ctrl-C again");
            crawl.signal("INT");

            crawl.expectExit(130);
            assertThat(Archive.of(folder.resolve("job")).capturedUrls())
                    .contains(healthy.url("/49"))
                    .doesNotContain(drip);
        }
    }

    private HarrowProcess crawl(List<String> seeds, String... settings) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("crawl", "--out", "job", "--delay", "0"));
        arguments.addAll(seeds);
        Stream.of(settings).forEach(setting -> arguments.addAll(List.of("--set", setting)));
        return HarrowProcess.in(folder).javaOption("-Xmx256m").start(arguments.toArray());
    }

    private Site site() throws IOException {
        sites.add(Site.plain("127.0.1." + (sites.size() + 1)));
        return sites.getLast();
    }

    private String hostile(HttpHandler handler) throws IOException {
        return site().route("/", handler).url("/");
    }

    /** A declared length of 0 makes it chunked. */
    private static HttpHandler repeating(long declared, int times, int bytes, int pauseMillis) {
        return exchange -> {
            byte[] block = new byte[bytes];
            exchange.getResponseHeaders().add("Content-Type", "video/mp4");
            exchange.sendResponseHeaders(200, declared);
            for (int i = 0; i < times; i++) {
                exchange.getResponseBody().write(block);
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
            }
        };
    }

    /** As many gzip members as megabytes. */
    private static byte[] zeros(int megabytes) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(new byte[MEGABYTE]);
        }
        return member.toString(ISO_8859_1).repeat(megabytes).getBytes(ISO_8859_1);
    }

    /** The size and WARC-Truncated of each response's body, read without holding it. */
    private static Map<String, String> storedPayloads(Archive archive) throws IOException {
        Map<String, String> stored = new HashMap<>();
        for (Path warc : archive.warcs()) {
            try (WarcReader reader = new WarcReader(warc)) {
                for (WarcRecord record : reader) {
                    if (record instanceof WarcResponse response) {
                        long size = response.truncated().name().equals("NOT_TRUNCATED")
                                ? response.http().body().stream().transferTo(OutputStream.nullOutputStream())
                                : -1;
                        stored.put(response.target(), size + " " + response.truncated());
                    }
                }
            }
        }
        return stored;
    }
}
