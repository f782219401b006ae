package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeedFilesIT {
    @TempDir
    Path folder;

    @AutoClose
    Site site;

    private Path job;

    @BeforeEach
    void serve() throws IOException {
        site = Site.plain().otherwise(Reply.html("leaf")).route("/robots.txt", Reply.status(404));
        job = Files.createDirectories(folder.resolve("job"));
    }

    @Test
    void crawlsAListFromNotepadAndReportsItsBadLine() throws IOException {
        site.page("/a/", "in", "private/out", "/extra/in", "/elsewhere");
        List<String> lines = List.of(
                "\ufeff# Our sites",
                " " + site.url("/a/").replace("http://", ""),
                "see also the wiki",
                "-" + site.url("/a/private/"),
                "+" + site.url("/extra/"),
                site.url("/b/").replace("http", "HTTP"));
        Files.writeString(folder.resolve("list.txt"), String.join("\r\n", lines), UTF_16LE);

        HarrowProcess harrow = HarrowProcess.warm(folder)
                .run("crawl", "--seeds", "list.txt", "--out", "job", "--delay", "0")
                .expectExit(0);

        assertThat(site.requested())
                .contains("/a/", "/a/in", "/extra/in", "/b/")
                .doesNotContain("/a/private/out", "/elsewhere");
        assertThat(harrow.console()).contains("list.txt:3");
        Archive.of(job).validate();
    }

    @Test
    void refusesMissingFilesAndBadInlineSeedsTogether() throws IOException {
        Files.writeString(
                job.resolve("job.yaml"),
                "seeds: {urls: [%s, 'ftp://a.invalid/'], file: gone.txt}".formatted(site.url("/")));

        HarrowProcess harrow =
                HarrowProcess.warm(folder).run("crawl", "--out", "job").expectExit(2);

        assertThat(harrow.console()).contains("item 2", "gone.txt does not exist");
        assertThat(site.requested()).isEmpty();
    }

    @Test
    void optionsAndAttributesSurviveARestart() throws IOException {
        site.route("/robots.txt", Reply.of("text/plain", "User-agent: *\nDisallow: /closed/"))
                .page("/hops/", "1")
                .page("/hops/1", "2")
                .page("/budget/", "1")
                .page("/budget/1", "2")
                .page("/page/", "1")
                .page("/closed/", "1");
        Files.writeString(job.resolve("sites.csv"), """
                url;max_hops;budget;scope;robots;priority;site_id;note
                SITE/hops/;1;;;;;hops-id;private
                SITE/budget/;;2;;;;budget-id;private
                SITE/page/;;;page;;;;
                SITE/closed/;;;;ignore;50;;
                """.replace("SITE", site.url("")));
        Files.writeString(job.resolve("job.yaml"), "{seeds: {file: sites.csv}, warc: {attributes: [site_id]}}");
        try (HarrowProcess paused = HarrowProcess.in(folder).start("crawl", "--out", "job", "--paused")) {
            paused.await("the seeds", () -> Archive.of(job).jobLog().contains("seeds loaded"));
        }
        // What the second run knows of the seeds, it has from the state.
        Files.writeString(job.resolve("sites.csv"), "");

        HarrowProcess.warm(folder).run("crawl", "--out", "job", "--delay", "0").expectExit(0);

        assertThat(site.requested())
                .filteredOn(path -> !path.matches("/(robots.txt|favicon.ico|sitemap.xml)"))
                .startsWith("/closed/")
                .containsExactlyInAnyOrder(
                        "/closed/", "/closed/1", "/hops/", "/hops/1", "/budget/", "/budget/1", "/page/");
        assertThat(Archive.of(job).records("metadata"))
                .noneMatch(record -> record.text().contains("private"))
                .filteredOn(record -> record.url().equals(site.url("/hops/1")))
                .singleElement()
                .matches(record -> record.text().contains("hops-id"));
    }

    @Test
    void aStopWhileLoadingLosesNoSeed() throws IOException {
        byte[] repeats = (site.url("/first/") + "\n").repeat(100_000).getBytes(UTF_8);
        // Far too long to be loaded before the signal comes.
        Path list = Files.write(folder.resolve("long.gz"), Gzip.repeating("", repeats, 2_000, site.url("/last/")));
        Object[] command = {"crawl", "--seeds", "long.gz", "--out", "job", "--delay", "0"};
        try (HarrowProcess stopped = HarrowProcess.in(folder).start(command)) {
            stopped.await("the first seed", () -> site.requested().contains("/first/"));
            stopped.signal("INT");
            stopped.expectExit(130);
        }
        assertThat(Archive.of(job).jobLog()).doesNotContain("seeds loaded");
        Files.write(list, Gzip.repeating("", repeats, 1, site.url("/last/")));

        HarrowProcess.warm(folder).run(command).expectExit(0);

        assertThat(Archive.of(job).capturedUrls()).containsOnlyOnce(site.url("/first/"), site.url("/last/"));
    }
}
