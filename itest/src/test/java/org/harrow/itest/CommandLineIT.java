package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code harrow crawl} and {@code demo}: what they say, what they exit with, and what they leave behind. */
class CommandLineIT {
    @TempDir
    Path folder;

    @AutoClose
    final Site site = Site.plain().page("/", "/a", "/b").page("/a").page("/b");

    CommandLineIT() throws IOException {}

    @Test
    void theDemoRunsTwiceAndItsHintWorks() throws IOException {
        run("demo").expectExit(0);
        String out = run("demo").expectExit(0).out();

        assertThat(out).contains("exhausted", "4 pages", "crawls/demo/");
        Archive.of(folder.resolve("crawls/demo")).validate();
        Object[] hint = out.substring(out.indexOf("why http")).strip().split(" ");
        assertThat(run(hint).expectExit(0).out()).contains("robots.txt forbids it");
    }

    @Test
    void aRaisedLimitContinuesUntilNothingIsLeft() throws IOException {
        HarrowProcess limited =
                run("crawl", site.url("/"), "--delay", 0, "--max-pages", 2).expectExit(0);
        assertThat(limited.out()).contains("page limit reached", "2 pages", "--out crawls/127.0.0.1 --max-pages N");
        assertThat(limited.err()).isEmpty();

        assertThat(run("crawl", "--out", "crawls/127.0.0.1", "--max-pages", 9)
                        .expectExit(0)
                        .out())
                .contains("exhausted", "3 pages");
        assertThat(run("crawl", "--out", "crawls/127.0.0.1").expectExit(2).err())
                .contains("--new");
        assertThat(site.requested()).containsOnlyOnce("/", "/a", "/b");

        run("crawl", "--out", "crawls/127.0.0.1", "--new").expectExit(0);
        assertThat(site.requested()).filteredOn("/"::equals).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            crawl                                 | give a URL
            crawl URL --delay soon --scope wide   | 'wide' is not one of
            crawl URL --set limits.max-page=1     | limits.max-pages
            crawl http://[bad/                    | http://[bad/
            crawl --out crawls/none               | no job.yaml
            shell -c jobs                         | no 'harrow serve' is running
            status                                | --out DIR
            crwal                                 | no command 'crwal'
            """)
    void aWrongCallIsExplainedAndLeavesNothingBehind(String call, String explanation) throws IOException {
        Object[] words = call.replace(" URL", " " + site.url("/")).split(" ");

        assertThat(run(words).expectExit(2).err()).contains(explanation).doesNotContain("Exception", "\tat ");
        assertThat(folder.toFile().list()).containsExactly(".process");
        assertThat(site.requested()).isEmpty();
    }

    @Test
    void aWrongCallLeavesAnExistingJobAsItWas() throws IOException {
        run("crawl", site.url("/"), "--out", "job", "--delay", 0).expectExit(0);
        String before = Files.readString(folder.resolve("job/job.yaml"));

        run("crawl", site.url("/other"), "--out", "job", "--delay", "soon").expectExit(2);

        assertThat(folder.resolve("job/job.yaml")).hasContent(before);
        Archive.of(folder.resolve("job")).validate();
    }

    @Test
    void everyProblemOfAJobFileIsNamedWithItsLine() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("job")).resolve("job.yaml"), """
                seeds: {urls: ["%s"]}
                limits:
                  max-page: 3
                  max-time: soon
                """.formatted(site.url("/")));

        assertThat(run("crawl", "--out", "job").expectExit(2).err().lines())
                .anySatisfy(line -> assertThat(line).contains("job.yaml:3", "limits.max-pages"))
                .anySatisfy(line -> assertThat(line).contains("job.yaml:4", "'soon'"));
        assertThat(site.requested()).isEmpty();
    }

    @Test
    void missedSeedsGiveStatusThree() throws IOException {
        assertThat(run("crawl", site.url("/missing"), "--delay", 0)
                        .expectExit(3)
                        .out())
                .contains("0 of 1 captured", "harrow why");
    }

    @Test
    void ctrlCStoresTheFetchInFlightAndTheSameCommandContinues() throws IOException {
        Gate gate = site.gate("/a");
        try (HarrowProcess crawl = startCrawl()) {
            gate.awaitRequest(crawl);
            crawl.signal("INT");
            crawl.awaitConsole("Stopping");
            run("wait", "--state", "stopping", "--out", "job").expectExit(0);
            gate.open();
            assertThat(crawl.expectExit(130).out()).contains("stopped", "To continue: harrow crawl --out job");
        }
        assertThat(site.requested()).doesNotContain("/b");

        run(crawlWords()).expectExit(0);

        assertThat(site.requested()).containsOnlyOnce("/", "/a", "/b");
        Archive.of(folder.resolve("job")).validate();
    }

    @Test
    void aSecondSignalCutsTheFetchShortAndItIsRepeated() throws IOException {
        Gate gate = site.gate("/a");
        try (HarrowProcess crawl = startCrawl()) {
            gate.awaitRequest(crawl);
            crawl.signal("TERM");
            crawl.awaitConsole("Stopping");
            crawl.signal("TERM");
            crawl.expectExit(130);
        }
        gate.open();

        run(crawlWords()).expectExit(0);

        assertThat(Archive.of(folder.resolve("job")).capturedUrls()).containsOnlyOnce(site.url("/a"), site.url("/b"));
    }

    @Test
    void aCrawlInADeepFolderTakesCommandsAndKeepsOthersOut() throws IOException {
        String deep = "deep/".repeat(30) + "job";
        try (HarrowProcess crawl =
                HarrowProcess.in(folder).start("crawl", site.url("/"), "--out", deep, "--delay", 0, "--paused")) {
            crawl.awaitConsole("Crawling into");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(deep + "/.shell"))))
                    .isEqualTo("rwx------");
            assertThat(run("crawl", site.url("/other"), "--out", deep)
                            .expectExit(2)
                            .err())
                    .contains("in use");
            assertThat(run("shell", "--out", deep, "-c", "wait --state paused")
                            .expectExit(0)
                            .out())
                    .contains("PAUSED");
            assertThat(site.requested()).isEmpty();

            run("resume", "--out", deep).expectExit(0);

            crawl.expectExit(0);
        }
        assertThat(site.requested()).contains("/b").doesNotContain("/other");
        assertThat(run("status", "--out", deep, "--json").expectExit(0).out())
                .contains("\"pages\":3", "\"ended\":\"exhausted\"");
    }

    @Test
    void theSettingsPageIsCurrent() throws IOException {
        assertThat(Path.of("../docs/settings.md"))
                .as("docs/settings.md; regenerate it with: ./harrow settings --reference > docs/settings.md")
                .hasContent(run("settings", "--reference").expectExit(0).out());
    }

    private HarrowProcess startCrawl() throws IOException {
        return HarrowProcess.in(folder).start(crawlWords());
    }

    private Object[] crawlWords() {
        return new Object[] {"crawl", site.url("/"), "--out", "job", "--delay", 0};
    }

    private HarrowProcess run(Object... arguments) throws IOException {
        return HarrowProcess.warm(folder).run(arguments);
    }
}
