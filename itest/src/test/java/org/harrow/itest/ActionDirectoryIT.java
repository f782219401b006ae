package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.GZIPOutputStream;
import org.harrow.testkit.internal.Folders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActionDirectoryIT {
    @TempDir
    Path folder;

    @Test
    void takesEachKindOfFileWhileTheJobRuns() throws IOException {
        try (Site site = Site.plain().otherwise(Reply.html("leaf")).route("/robots.txt", Reply.status(404));
                HarrowProcess harrow = startWaiting(site)) {
            site.page("/added/", "child", "included", "recovered", "later").page("/scheduled/", "child");
            harrow.await("the seed", () -> site.requested().contains("/start/"));

            drop(harrow, "a.include", site.url("/added/included"));
            // The first is not in scope yet, so it is left to be fetched when it is.
            drop(harrow, "a.s.include", site.url("/added/later") + "\n" + site.url("/start/held"));
            drop(
                    harrow,
                    "b.recover.gz",
                    "F+ SITE/added/recovered\nF+ SITE/pending L SITE/\nFs SITE/added/recovered"
                            .replace("SITE", site.url("")));
            drop(harrow, "c.seeds", site.url("/added/"));
            drop(
                    harrow,
                    "d.schedule",
                    site.url("/scheduled/") + "\n" + site.url("/start/") + "\n" + site.url("/start/held"));
            drop(harrow, "e.s.schedule", site.url("/start/in") + "\n" + site.url("/outside"));
            drop(harrow, "f.force", site.url("/start/"));
            Files.writeString(folder.resolve("job/action/notes.docx"), "?");
            harrow.awaitConsole("notes.docx");
            harrow.await(
                    "an empty frontier",
                    () -> StatusAnswer.of(HarrowProcess.warm(folder), "job")
                            .json()
                            .contains("EMPTY"));

            assertThat(site.requested())
                    .containsOnlyOnce("/pending", "/added/", "/added/child", "/added/later", "/scheduled/", "/start/in")
                    .doesNotContain(
                            "/added/included", "/added/recovered", "/scheduled/child", "/outside", "/start/held");
            assertThat(Collections.frequency(site.requested(), "/start/")).isEqualTo(2);

            HarrowProcess.warm(folder)
                    .run("withdraw", "--source", "f.force", "--out", "job")
                    .expectExit(0);
            drop(harrow, "f.force", site.url("/again"));
            harrow.await(
                    "a URL from a withdrawn file's successor",
                    () -> site.requested().contains("/again"));
        }
    }

    @Test
    void aFileThatHasMovedToDoneSurvivesAKill() throws IOException {
        try (Site site = Site.plain().page("/start/").page("/added/")) {
            try (HarrowProcess harrow =
                    HarrowProcess.warm(folder).start("crawl", site.url("/start/"), "--out", "job", "--paused")) {
                harrow.await("the action directory", () -> Files.isDirectory(folder.resolve("job/action")));
                drop(harrow, "more.seeds", site.url("/added/"));
            }
            HarrowProcess.warm(folder)
                    .run("crawl", "--out", "job", "--delay", "0")
                    .expectExit(0);

            assertThat(Archive.of(folder.resolve("job")).capturedUrls()).contains(site.url("/added/"));
        }
    }

    private HarrowProcess startWaiting(Site site) throws IOException {
        return HarrowProcess.warm(folder)
                .start(
                        "crawl",
                        site.url("/start/"),
                        "--out",
                        "job",
                        "--delay",
                        "0",
                        "--set",
                        "frontier.wait-for-seeds=true",
                        "--set",
                        "action.interval=100ms");
    }

    private void drop(HarrowProcess harrow, String name, String text) throws IOException {
        Path action = folder.resolve("job/action");
        try (OutputStream file = Files.newOutputStream(action.resolve(name));
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
            out.write(text.getBytes(UTF_8));
        }
        harrow.await(
                name + " in done/",
                () -> Folders.files(action.resolve("done")).stream()
                        .anyMatch(done -> done.getFileName().toString().matches("\\d+\\." + name)));
    }
}
