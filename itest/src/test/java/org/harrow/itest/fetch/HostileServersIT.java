package org.harrow.itest.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Site;
import org.harrow.itest.Sites;
import org.harrow.itest.hostile.Download;
import org.harrow.itest.hostile.HostileServers;
import org.harrow.itest.hostile.RawServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcTruncationReason;

/** Scaled down, but the download is still larger than the heap. */
class HostileServersIT {
    private static final Duration DRIP_PAUSE = Duration.ofMillis(200);

    @TempDir
    Path folder;

    @AutoClose
    final Sites sites = new Sites();

    @AutoClose
    RawServer raw;

    @Test
    void everyLimitIsMarkedInASmallHeap() throws IOException {
        Download file = new Download(300);
        String download = sites.serve(file);
        String stream = sites.serve(HostileServers.endlessStream());
        String drip = sites.serve(HostileServers.drip(DRIP_PAUSE));
        String bomb = sites.serve(HostileServers.compressionBomb(300));
        String cookies = sites.serve(HostileServers.cookieFlood());
        raw = RawServer.endlessHeaders();
        String headers = raw.url("http");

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
        assertThat(file.isStoredWhole(archive, download)).as("stored whole").isTrue();
        assertThat(archive.readResponse(stream, WarcResponse::truncated)).isEqualTo(WarcTruncationReason.LENGTH);
        assertThat(archive.readResponse(drip, WarcResponse::truncated)).isEqualTo(WarcTruncationReason.TIME);
    }

    @Test
    void anotherHostIsCrawledWhileServersStallAndCtrlCEndsTheWait() throws IOException {
        Site healthy = sites.add();
        IntStream.range(0, 50).forEach(i -> healthy.page("/" + i, "/" + (i + 1)));
        Gate start = healthy.gate("/0");
        Site silent = sites.add();
        Gate never = silent.gate("/");
        String drip = sites.serve(HostileServers.drip(DRIP_PAUSE));
        raw = RawServer.mute();
        try (HarrowProcess crawl = crawl(
                List.of(silent.url("/"), drip, raw.url("https"), healthy.url("/0")),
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
        String[] options = Stream.of(settings)
                .flatMap(setting -> Stream.of("--set", setting))
                .toArray(String[]::new);
        return HarrowProcess.in(folder).javaOption("-Xmx256m").startCrawl(seeds, options);
    }
}
