package org.harrow.write.wacz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.harrow.write.TestLaunch;
import org.harrow.write.dedup.Deduplicator;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.io.Json;
import org.harrow.write.io.Lines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaczTest {
    @TempDir
    Path directory;

    @Test
    void listsPagesWithTitlesAndHoldsWhatItsRevisitsReferTo() throws IOException {
        TestLaunch first = new TestLaunch(directory).start();
        first.capture("http://example.org/style.css", "text/css", "p {}");
        first.capture("http://example.org/dropped", "text/html", "not needed again");
        first.finishAs("1999");

        TestLaunch second = deduplicating();
        Visit home = second.job().page("http://example.org/", "text/html", "home");
        Visit about =
                follow(second, home, "/about", Hop.LINK, Captures.of(200, new byte[1], "Content-Type: text/html"));
        about.note(Notes.TITLE, "\"Über\"\nus");
        second.store(about);
        second.store(home);
        second.store(follow(second, home, "/gone", Hop.LINK, Captures.of(404, new byte[1], "Content-Type: text/html")));
        for (String path : List.of("/style.css", "/copy.css")) {
            second.store(follow(second, home, path, Hop.EMBED, Captures.of(200, "p {}".getBytes(UTF_8))));
        }
        Wacz wacz = new Wacz(second.finish(), "my job");

        assertThat(wacz.pack(wacz.defaultFile(), "")).isEqualTo(new Wacz.Packed(2, 1, 0));
        assertThat(TestLaunch.verify(directory).status()).isZero();
        assertThat(lines(wacz, "pages/pages.jsonl").stream()
                        .skip(1)
                        .map(line -> Json.read(line).text("title")))
                .containsExactly("http://example.org/", "\"Über\"\nus");
        assertThat(lines(wacz, "archive/originals.warc.gz")).contains("p {}").doesNotContain("not needed again");
    }

    @Test
    void holdsAWarcAndItsDatesEvenIfNothingWasCaptured() throws IOException {
        Wacz wacz = new Wacz(new TestLaunch(directory).start().finish(), "job");
        wacz.pack(wacz.defaultFile(), "");

        assertThat(lines(wacz, "archive/originals.warc.gz")).contains("WARC-Type: warcinfo");
        Json.Fields about = Json.read(lines(wacz, Wacz.DATA_PACKAGE).getFirst());
        assertThat(about.text("modified")).isNotEmpty().isEqualTo(about.text("created"));
        assertThat(TestLaunch.verify(wacz.defaultFile()).status()).isZero();
    }

    @Test
    void saysHowManyRevisitsCannotBeReplayed() throws IOException {
        TestLaunch first = new TestLaunch(directory).start();
        first.capture("http://example.org/", "text/html", "home");
        Files.delete(first.finishAs("1999").warcFiles().getFirst());
        TestLaunch second = deduplicating();
        second.capture("http://example.org/", "text/html", "home");
        Wacz wacz = new Wacz(second.finish(), "job");

        assertThat(wacz.pack(wacz.defaultFile(), "").warning()).get().asString().startsWith("1 revisit");
    }

    @Test
    void eachSummaryLineLeadsToTheBlockThatStartsWithItsKey() throws IOException {
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        ByteArrayOutputStream summary = new ByteArrayOutputStream();
        BlockIndex index = new BlockIndex(blocks, summary);
        for (int i = 100_000; i < 160_000; i++) {
            index.add("org,example)/" + i + " 20000101000000 {}");
        }
        index.flush();

        List<String> starts = summary.toString(UTF_8).lines().skip(1).toList();
        long total = 0;
        for (String start : starts) {
            Json.Fields block = Json.read(start.substring(start.indexOf('{')));
            InputStream member = new ByteArrayInputStream(
                    blocks.toByteArray(), (int) block.number("offset"), (int) block.number("length"));
            String text = new String(new GZIPInputStream(member).readAllBytes(), UTF_8);
            assertThat(text).startsWith(start.substring(0, start.indexOf('{')));
            total += text.lines().count();
        }
        assertThat(starts).hasSizeGreaterThan(1);
        assertThat(total).isEqualTo(60_000);
    }

    @Test
    void verifyNamesAnEntryThatWasChanged() throws IOException {
        TestLaunch launch = new TestLaunch(directory).start();
        launch.capture("http://example.org/", "text/html", "home");
        Wacz wacz = new Wacz(launch.finish(), "job");
        wacz.pack(wacz.defaultFile(), "");
        String bytes = Files.readString(wacz.defaultFile(), ISO_8859_1);
        Files.writeString(wacz.defaultFile(), bytes.replace("cdxj-gzip", "cdxj-GZIP"), ISO_8859_1);

        assertThat(TestLaunch.verify(wacz.defaultFile()).parts().getFirst().toString())
                .contains("!indexes/index.idx, has changed");
    }

    @Test
    void verifyingALaunchWithItsWaczFindsWhatIsWrongInThePackageAlone() throws IOException {
        TestLaunch crawl = new TestLaunch(directory).start();
        crawl.capture("http://example.org/a", "text/html", "a");
        crawl.capture("http://example.org/b", "text/html", "b");
        LaunchFolder launch = crawl.finish();
        String index = Files.readString(launch.index());
        Wacz wacz = new Wacz(launch, "job");

        wacz.pack(wacz.defaultFile(), "");
        assertThat(TestLaunch.verify(directory).parts().getFirst().toString())
                .contains("warcs=2", "records=14", "faults=0");

        // A line of the same length, since a shorter index would be taken to lag behind the journal.
        Files.writeString(launch.index(), index.replace("example.org/b", "example.org/c"));
        wacz.pack(wacz.defaultFile(), "");
        Files.writeString(launch.index(), index);
        assertThat(TestLaunch.verify(directory).parts().getFirst().toString())
                .contains("not in the index: http://example.org/b", "no WARC has this record: http://example.org/c")
                .doesNotContain("example.org/a");
    }

    private TestLaunch deduplicating() throws IOException {
        TestLaunch launch = new TestLaunch(directory);
        launch.job().set("dedup.enabled", "true");
        return launch.start(new Deduplicator());
    }

    private static Visit follow(TestLaunch launch, Visit from, String path, Hop hop, Capture capture) {
        Visit visit = launch.job()
                .visit(from.candidate().follow(new Outlink(from.url().resolve(path), hop, "test")));
        visit.fetched(capture);
        return visit;
    }

    private static List<String> lines(Wacz wacz, String entry) throws IOException {
        List<String> lines = new ArrayList<>();
        try (ZipFile zip = new ZipFile(wacz.defaultFile().toFile())) {
            Lines.read(zip.getInputStream(zip.getEntry(entry)), entry, (line, _) -> lines.add(line));
        }
        return lines;
    }
}
