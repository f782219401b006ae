package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateIT {
    @TempDir
    Path folder;

    @Test
    void aCheckpointCanBeResumedFromAgainAndAgainAndDestroysNothing() throws IOException {
        HarrowProcess.Builder harrow = HarrowProcess.warm(folder);
        Path job = folder.resolve("job");
        try (Site site =
                Site.plain().page("/", "/a").page("/a", "/b").page("/b", "/c").page("/c")) {
            Gate gate = site.gate("/b");
            try (HarrowProcess first = harrow.start("crawl", site.url("/"), "--out", "job", "--delay", "0")) {
                gate.awaitRequest(first);
                harrow.run("checkpoint", "--out", "job").expectExit(0);
                gate.open();
                first.expectExit(0);
            }
            Archive original = new Archive(job, job.resolve("latest").toRealPath());
            for (int round = 0; round < 2; round++) {
                harrow.run("crawl", "--out", "job", "--checkpoint", "latest").expectExit(0);
                assertThat(Archive.of(job).capturedUrls()).containsExactly(site.url("/b"), site.url("/c"));
                Archive.of(job).validate();
            }
            assertThat(original.capturedUrls()).contains(site.url("/"), site.url("/c"));
            original.validate();
            assertThat(original.jobLog().lines())
                    .filteredOn(line -> line.endsWith("Job launched"))
                    .hasSize(3);
        }
    }

    @Test
    void damagedOrNewerStateIsRefusedAndLeftUntouched() throws IOException {
        HarrowProcess.Builder harrow = HarrowProcess.warm(folder);
        try (Site site = Site.plain().page("/", "/a").page("/a")) {
            harrow.run("crawl", site.url("/"), "--out", "job", "--delay", "0", "--max-pages", "1")
                    .expectExit(0);
            Path format = folder.resolve("job/state/format");
            Path log = folder.resolve("job/state/00000001.jdb");
            String current = Files.readString(format);

            Files.writeString(format, "harrow-state 99\n");
            assertThat(harrow.run("crawl", "--out", "job", "--new")
                            .expectExit(2)
                            .err())
                    .contains("format 99");
            Files.writeString(format, current);

            byte[] damaged = Files.readAllBytes(log);
            Arrays.fill(damaged, damaged.length / 3, damaged.length, (byte) 7);
            Files.write(log, damaged);
            assertThat(harrow.run("crawl", "--out", "job", "--max-pages", "9")
                            .expectExit(2)
                            .err())
                    .contains("is damaged")
                    .doesNotContain("\tat ");
            assertThat(log).hasBinaryContent(damaged);
            harrow.run("crawl", "--out", "job", "--new").expectExit(0);
        }
    }

    /** With a threshold the job holds in time; without one, it runs into a failed write. */
    @ParameterizedTest
    @ValueSource(strings = {"10MB", "0"})
    void aFullDiskHoldsTheJobUntilThereIsRoom(String threshold) throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        assumeTrue(
                system("mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", disk) == 0,
                "mounting a file system needs root");
        try (EndlessSite pages = new EndlessSite("<p>page #");
                HarrowProcess harrow = HarrowProcess.in(folder)
                        .start(
                                "crawl",
                                pages.site().url("/"),
                                "--out",
                                "disk/job",
                                "--delay",
                                "0.01",
                                "--set",
                                "disk.min-free=" + threshold)) {
            pages.awaitWholePage(harrow);
            Path ballast = disk.resolve("ballast");
            fill(ballast, threshold.equals("0") ? 0 : 5_000_000);
            harrow.awaitConsole(threshold.equals("0") ? "No space left on device" : "disk.min-free");
            if (!threshold.equals("0")) {
                String held = stateAndClock();
                assertThat(held).contains("PAUSED", "elapsed");
                // The clock is shown in seconds, so one that ran on would show by then.
                Instant tick = Instant.now().plusSeconds(1);
                harrow.await("a second's passing", () -> Instant.now().isAfter(tick));
                assertThat(stateAndClock()).isEqualTo(held);
            }
            Files.delete(ballast);
            pages.awaitWholePage(harrow);
            List<String> expected = pages.finish();
            harrow.expectExit(0);

            assertThat(harrow.console()).contains("the crawl holds").doesNotContain("\tat ");
            Archive archive = Archive.of(disk.resolve("job"));
            archive.validate();
            assertThat(archive.capturedUrls())
                    .doesNotHaveDuplicates()
                    .containsAll(expected.stream().map(pages.site()::url).toList());
        } finally {
            system("umount", "--lazy", disk);
        }
    }

    private String stateAndClock() throws IOException {
        String status = HarrowProcess.warm(folder)
                .run("status", "--out", "disk/job")
                .expectExit(0)
                .out();
        return status.lines()
                .filter(line -> line.matches("(state|elapsed) .*"))
                .toList()
                .toString();
    }

    private static void fill(Path ballast, long leaving) {
        try (OutputStream out = Files.newOutputStream(ballast)) {
            while (leaving == 0 || ballast.toFile().getUsableSpace() > leaving) {
                out.write(new byte[4096]);
            }
        } catch (IOException _) {
            // Full.
        }
    }

    private int system(String program, Object... arguments) throws IOException {
        return HarrowProcess.in(folder).script(Path.of(program)).run(arguments).awaitExit();
    }
}
