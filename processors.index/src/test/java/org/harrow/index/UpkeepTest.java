package org.harrow.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.harrow.api.control.Result;
import org.harrow.index.query.IndexView;
import org.harrow.index.store.IndexFolder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpkeepTest {
    private Harvest harvest;
    private IndexFolder index;

    @BeforeEach
    void crawl(@TempDir Path folder) throws IOException {
        harvest = new Harvest(folder);
        index = new IndexFolder(folder);
        try (Harvest.Launch launch = harvest.launch("2026-01-01")) {
            launch.html("http://a.example/same", "steady rye");
            launch.html("http://a.example/news", "monday rye");
        }
    }

    @AfterEach
    void close() throws IOException {
        harvest.close();
    }

    @Test
    void aRehearsalNeedsPagesAndLeavesTheAnswersAsTheyAre() throws IOException {
        IndexView view = harvest.indexes.forSearch(harvest.folder).view();
        assertThat(view.rehearse()).isFalse();
        harvest.index(false);
        assertThat(view.rehearse()).isTrue();
        harvest.indexes.refreshOpen();
        assertThat(harvest.found("monday")).containsExactly("news");
    }

    @Test
    void revisitsAddTheirDatesAndChangesAreVersions() throws IOException {
        harvest.index(false);
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.html("http://a.example/same", "steady rye");
            launch.html("http://a.example/moved", "steady rye");
            launch.html("http://a.example/news", "tuesday rye");
        }
        for (boolean rebuild : List.of(false, true)) {
            assertThat(harvest.index(rebuild).asMap())
                    .containsEntry("versions", 4)
                    .containsEntry("problems", 0L);
            assertThat(harvest.found("steady", "from=2026-02")).containsExactlyInAnyOrder("same", "moved");
            assertThat(harvest.column("time", "steady", "to=2026-01")).containsExactly("2026-01-01T12:00:00Z");
            assertThat(harvest.column("captures", "steady", "details")).containsExactlyInAnyOrder("2", "1");
            assertThat(harvest.column("warc", "steady", "details"))
                    .allMatch(warc -> warc.startsWith("19990101000000/warcs/"));
            assertThat(harvest.found("monday", "from=2026-02")).isEmpty();
            assertThat(harvest.column("snippet", "rye -steady")).containsExactly("tuesday «rye»");
            assertThat(harvest.found("rye -steady", "versions")).containsExactly("news", "news");
        }
    }

    @Test
    void theManySmallPassesOfASlowCrawlAreMerged() throws IOException {
        int passes = 24;
        for (int pass = 0; pass < passes; pass++) {
            try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
                launch.html("http://a.example/" + pass, "furrow " + pass);
            }
            harvest.index(false);
        }
        assertThat(harvest.found("furrow", "limit=100")).hasSize(passes);
        try (Directory directory = FSDirectory.open(index.path())) {
            assertThat(SegmentInfos.readLatestCommit(directory).size()).isLessThan(passes * 2 / 3);
        }
    }

    @Test
    void anEarlierLaunchsUnreadableLogStopsNoCrawl() throws IOException {
        Files.createDirectories(harvest.folder.resolve("19990101000000/logs/withdrawn-seeds.log"));
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.job.start(new IndexService(harvest.indexes));
            assertThat(launch.job.alerts()).singleElement().asString().contains("withdrawn-seeds.log cannot be read");
        }
    }

    @Test
    void aHitNamesTheNewestRecordAndSaysIfItsWarcIsGone() throws IOException {
        Path oldest = harvest.indexes.warcs().list(harvest.folder).getFirst().file();
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.job.set("dedup.enabled", "false");
            launch.html("http://a.example/same", "steady rye");
        }
        harvest.index(false);
        Files.delete(oldest);
        assertThat(harvest.column("warc", "steady", "details"))
                .singleElement()
                .asString()
                .startsWith("19990101000001/");
        assertThat(harvest.search("rye").asMap().toString()).contains("no longer in the job's folder: 1.");
    }

    @Test
    void aSearchBuildsOnlyAnIndexThatIsEnabled() throws IOException {
        harvest.settings.clear();
        assertThatThrownBy(() -> harvest.found("rye")).hasMessageContaining("index.enabled");
        assertThat(index.path()).doesNotExist();

        harvest.settings.put("index.enabled", "true");
        await().until(() -> harvest.found("rye").size() == 2);
    }

    @Test
    void takesNothingThatIsNotCommitted() throws IOException {
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.html("http://a.example/late", "unsure");

            assertThat(harvest.index(false).asMap()).containsEntry("messages", List.of(IndexCommand.UNRECOVERED));
            assertThat(harvest.found("unsure")).isEmpty();
        }
        await().until(() -> harvest.found("unsure").size() == 1);
    }

    @Test
    void anotherFormatOrDamageIsNamedAndARebuildMendsIt() throws IOException {
        harvest.index(false);
        try (Directory directory = FSDirectory.open(index.path());
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            assertThatThrownBy(() -> harvest.index(true)).hasMessageContaining("another process");
            writer.setLiveCommitData(Map.of("format", "harrow-search 99").entrySet());
        }
        assertThatThrownBy(() -> harvest.found("rye")).hasMessageContainingAll("harrow-search 99", "--rebuild");

        Files.writeString(index.path().resolve("segments_z"), "torn");
        assertThatThrownBy(() -> harvest.found("rye")).hasMessageContainingAll("cannot be read", "--rebuild");

        harvest.index(true);
        assertThat(harvest.found("rye")).hasSize(2);
    }

    @Test
    void aDamagedWarcOrCaptureIsNamedAndTheRestIsIndexed() throws IOException {
        Path warc = harvest.indexes.warcs().list(harvest.folder).getFirst().file();
        Files.writeString(warc.resolveSibling("A.warc.gz"), "not a WARC");
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.add("http://a.example/a.pdf", 200, new byte[1], "Content-Type: application/pdf");
            launch.html("http://a.example/last", "rye");
        }

        Result result = harvest.index(false);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.asMap().toString()).contains("A.warc.gz cannot be read past offset 0");
        assertThat(index.problems()).content().contains("http://a.example/a.pdf the bundle processors.extract");
        assertThat(harvest.found("rye")).hasSize(3);
    }

    @Test
    void ofHugePagesTheBeginningIsIndexed() throws IOException {
        harvest.settings.put("index.max-characters", "1000");
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.html("http://a.example/wordy", "opening " + "word ".repeat(1000) + "closing");
            launch.html("http://a.example/dense", "opening " + "<p>".repeat(3_000_000));
            launch.html("http://a.example/unbroken", "opening " + "x".repeat(100_000));
        }
        harvest.index(false);

        assertThat(harvest.found("opening")).hasSize(3);
        assertThat(harvest.found("closing")).isEmpty();
    }

    @Test
    void anEndedLaunchsAttributesComeFromItsReview() throws IOException {
        Path reports = Files.createDirectories(harvest.folder.resolve("19990101000000/reports"));
        Files.writeString(
                reports.resolve("quality.csv"),
                "\uFEFFseed,source,Owner,phone\nhttp://a.example/,seeds.csv,\"Mill, old\",'+49\n");
        harvest.index(false);

        assertThat(harvest.found("rye", "attribute=owner=Mill, old", "attribute=phone=+49"))
                .hasSize(2);
    }

    @Test
    void aWithdrawnSeedsPagesAreHiddenUntilItIsAddedAgain() throws IOException {
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.job
                    .start(new IndexService(harvest.indexes))
                    .seedWithdrawn(launch.seed, launch.seed.url(), launch.job.settings());
        }
        harvest.index(true);
        assertThat(harvest.found("rye")).isEmpty();

        try (Harvest.Launch launch = harvest.launch("2026-03-01")) {
            launch.job.start(new IndexService(harvest.indexes)).seedAdded(launch.seed, launch.job.settings());
        }
        assertThat(harvest.found("rye")).hasSize(2);
    }

    @Test
    void aFailureIsAnAlertAndNoException() throws IOException {
        Files.writeString(index.path(), "in the way");
        try (Harvest.Launch launch = harvest.launch("2026-02-01")) {
            launch.job
                    .set("index.enabled", "true")
                    .start(new IndexService(harvest.indexes))
                    .finishLaunch(true);

            assertThat(launch.job.alerts()).singleElement().asString().contains("the crawl goes on", "search-index");
        }
    }
}
