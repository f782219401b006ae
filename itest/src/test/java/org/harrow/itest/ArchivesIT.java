package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Index, manifest, WACZ, deduplication and verification, on the assembled product. */
class ArchivesIT {
    private static final String LOGO = "logo ".repeat(1000);

    @TempDir
    Path directory;

    private Site site;
    private Path job;

    @BeforeEach
    void serve() throws IOException {
        job = directory.resolve("job");
        site = Site.plain()
                .html("/", "<title>Home</title><link rel=stylesheet href=s.css><img src=logo.png><a href=news>news</a>")
                .html("/news", "<title>Old news</title><a href='odd|name?b=1&a=2'>odd</a>")
                .route("/s.css", Reply.of("text/css", "p {}").withHeader("ETag", "\"css\""))
                .route(
                        "/logo.png",
                        exchange -> ("\"1\"".equals(exchange.getRequestHeaders().getFirst("If-None-Match"))
                                        ? Reply.status(304)
                                        : Reply.of("image/png", LOGO).withHeader("ETag", "\"1\""))
                                .handle(exchange));
    }

    @AfterEach
    void stop() {
        site.close();
    }

    @Test
    void aLaunchHasAnIndexAndAManifestAndVerifyNamesDamage() throws IOException {
        crawl("--set", "warc.max-size=2KB", "--set", "warc.own-file-size=4KB");
        Archive archive = Archive.of(job);
        archive.validate();

        List<String> index = archive.text("indexes/index.cdxj").lines().toList();
        assertThat(archive.warcs()).hasSizeGreaterThan(2);
        assertThat(index).isSorted().hasSameSizeAs(archive.records("response"));
        ArchivedRecord logo = archive.response(site.url("/logo.png"));
        assertThat(index)
                .filteredOn(line -> line.startsWith("1,0,0,127:" + site.port() + ")/logo.png "))
                .singleElement()
                .asString()
                .contains(
                        "\"offset\":\"" + logo.offset() + "\"",
                        logo.file().getFileName().toString());
        HarrowProcess.in(directory)
                .script(Path.of("sh"))
                .run(
                        "-c",
                        "cd job/latest && if command -v sha256sum; then sha256sum -c manifest.sha256; else shasum -c manifest.sha256; fi")
                .expectExit(0);
        harrow().run("verify", "job").expectExit(0);

        byte[] bytes = Files.readAllBytes(logo.file());
        bytes[(int) logo.offset() + 50] ^= 1;
        Files.write(logo.file(), bytes);
        assertThat(harrow().run("verify", "job").expectExit(1).out())
                .contains(logo.file().getFileName() + " at offset " + logo.offset());
    }

    @Test
    void aRecrawlStoresRevisitsFindsWhatChangedAndPacksAWaczThatStandsAlone() throws IOException {
        crawl();
        site.html("/news", "<title>Fresh news</title>");
        crawl("--new", "--dedup", "--wacz", "--set", "dedup.conditional=true");

        Archive archive = Archive.of(job);
        archive.validate();
        assertThat(archive.records("revisit"))
                .extracting(ArchivedRecord::url)
                .containsExactlyInAnyOrder(site.url("/"), site.url("/s.css"), site.url("/logo.png"));
        assertThat(archive.response(site.url("/news")).body()).contains("Fresh news");
        assertThat(archive.logged(site.url("/")).annotations()).contains("duplicate:digest");
        assertThat(archive.logged(site.url("/logo.png")).annotations()).contains("duplicate:server-not-modified");
        assertThat(site.requests())
                .filteredOn(request -> request.headers().containsKey("If-None-Match"))
                .extracting(Site.Request::target)
                .containsExactly("/logo.png");
        assertThat(archive.text("reports/crawl-report.txt")).contains("duplicate-by-hash");
        assertThat(archive.text("reports/processors-report.txt")).contains("bytes not downloaded: " + LOGO.length());

        try (ZipFile wacz = new ZipFile(wacz(archive).toFile())) {
            assertThat(new String(
                            wacz.getInputStream(wacz.getEntry("pages/pages.jsonl"))
                                    .readAllBytes(),
                            UTF_8))
                    .hasLineCount(3)
                    .contains("\"Home\"", "\"Fresh news\"");
            InputStream originals =
                    new GZIPInputStream(wacz.getInputStream(wacz.getEntry("archive/originals.warc.gz")));
            assertThat(new String(originals.readAllBytes(), UTF_8))
                    .contains(LOGO, "p {}", "<title>Home")
                    .doesNotContain("Old news");
        }
        harrow().run("verify", "job").expectExit(0);
    }

    @Test
    void aCrawlThatWasKilledIndexesEachCaptureOnceAndCanBePackedAfterwards() throws IOException {
        Gate gate = site.gate("/news");
        try (HarrowProcess first = harrow().start("crawl", site.url("/"), "--out", "job", "--delay", "0")) {
            first.await("the held request", () -> site.requested().contains("/news"));
            first.await(
                    "a capture in the log", () -> !Archive.of(job).crawlLog().isEmpty());
        }
        gate.open();
        assertThat(harrow().run("wacz", "--out", "job").expectExit(2).console()).contains("has not ended");
        crawl();

        harrow().run("wacz", "--out", "job").expectExit(0);
        assertThat(wacz(Archive.of(job))).isNotEmptyFile();
        harrow().run("verify", "job").expectExit(0);
    }

    @Test
    void warcioIndexesTheWarcsAsHarrowDoes() throws IOException {
        boolean hasNpm = HarrowProcess.in(directory)
                        .script(Path.of("sh"))
                        .run("-c", "command -v npm")
                        .awaitExit()
                == 0;
        assumeTrue(
                hasNpm || "true".equals(System.getenv("CI")), "npm is not installed, so warcio cannot check the WARCs");
        HarrowProcess.in(directory)
                .script(Path.of("npm"))
                .run(
                        "install",
                        "--prefix",
                        directory,
                        "--prefer-offline",
                        "--ignore-scripts",
                        "--no-audit",
                        "--no-fund",
                        "warcio@2.4.11")
                .expectExit(0);
        crawl();
        site.html("/news", "<title>Fresh news</title><a href='odd|name?b=1&a=2'>odd</a>");
        crawl("--new", "--dedup");

        Archive archive = Archive.of(job);
        String theirs = HarrowProcess.in(directory)
                .script(directory.resolve("node_modules/.bin/warcio"))
                .run("cdx-index", archive.warcs().getFirst())
                .expectExit(0)
                .out();
        assertThat(captures(theirs))
                .anyMatch(capture -> capture.contains("warc/revisit"))
                .containsExactlyInAnyOrderElementsOf(captures(archive.text("indexes/index.cdxj")));
    }

    /** Each HTTP capture of an index as its key, its time and the fields that locate it. */
    private static List<String> captures(String index) {
        Pattern field = Pattern.compile("\"(url|length|offset|filename)\": ?\"?([^\",}]+)|warc/revisit");
        return index.lines()
                .filter(line -> line.contains(")/"))
                .map(line -> line.substring(0, line.indexOf(' ') + 15) + " "
                        + field.matcher(line)
                                .results()
                                .map(found -> found.group().replaceAll("[\" ]", ""))
                                .sorted()
                                .toList())
                .toList();
    }

    private void crawl(String... options) throws IOException {
        harrow().run(Stream.concat(
                                Stream.of("crawl", site.url("/"), "--out", "job", "--delay", "0"), Stream.of(options))
                        .toArray())
                .expectExit(0);
    }

    private HarrowProcess.Builder harrow() {
        return HarrowProcess.warm(directory);
    }

    private static Path wacz(Archive archive) throws IOException {
        return archive.launch().resolve("job-" + archive.launch().toRealPath().getFileName() + ".wacz");
    }
}
