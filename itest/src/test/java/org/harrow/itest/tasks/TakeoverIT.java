package org.harrow.itest.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.harrow.itest.Archive;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.PluginJar;
import org.harrow.itest.Site;
import org.harrow.testkit.internal.PostgresServer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two containers on one PostgreSQL. */
@Order(0)
class TakeoverIT {
    @TempDir
    Path folder;

    @Test
    void eachOccurrenceRunsOnceAndTheSurvivorTakesOverFromAKilledHolder() throws IOException {
        assumeTrue(PostgresServer.isExpected(), "PostgreSQL is not installed");
        Path ticks = Files.createFile(folder.resolve("ticks"));
        byte[] ticker = ticker(ticks);
        try (PostgresServer postgres = PostgresServer.create();
                Site site = Site.plain()
                        .page("/", "/slow")
                        .page("/slow", "/last")
                        .page("/last")
                        .page("/own")) {
            Gate slow = site.gate("/slow");
            Path shared = Container.job(folder, "news", daily(site.url("/")));
            for (String name : List.of("one", "two")) {
                Path jobs = Files.createDirectories(folder.resolve(name, "jobs"));
                Files.createSymbolicLink(jobs.resolve("news"), shared);
                Files.write(
                        Files.createDirectories(folder.resolve(name, "plugins")).resolve("ticker.jar"), ticker);
            }
            Container.job(folder.resolve("two/jobs"), "own", daily(site.url("/own")));
            String[] settings = sharing(postgres);
            try (Container one = new Container(warm("one"), settings);
                    Container two = new Container(warm("two"), settings)) {
                slow.awaitRequest(one.process);
                one.awaitCell("job:own", "result", "ok: launch");
                two.awaitCell("job:news", "state", "running");
                assertThat(one.cell("job:own", "state")).isEqualTo("not here");
                assertThat(two.holds("job:own")).isTrue();
                Container holder = one.holds("job:news") ? one : two;
                Container survivor = holder.equals(one) ? two : one;

                // Longer than a lease and the search for dead ones, so the crawl's lease must have been renewed.
                awaitMoreTicks(survivor, ticks, 9);
                assertThat(holder.holds("job:news")).isTrue();
                assertThat(holder.cell("job:news", "result")).isEmpty();
                assertThat(Files.readAllLines(ticks)).doesNotHaveDuplicates().allMatch(tick -> tick.endsWith("false"));

                holder.process.kill();
                slow.open();

                survivor.awaitCell("job:news", "result", "ok: launch");
                assertThat(survivor.holds("job:news")).isTrue();
                awaitMoreTicks(survivor, ticks, 1);
            }
            assertThat(Files.readAllLines(ticks)).doesNotHaveDuplicates();
            Archive archive = Archive.of(shared);
            archive.validate();
            assertThat(archive.jobLog()).containsOnlyOnce("Job launched").containsOnlyOnce("Job continued");
            assertThat(archive.capturedUrls()).containsOnlyOnce(site.url("/"), site.url("/slow"), site.url("/last"));
            assertThat(site.requested()).containsOnlyOnce("/own");
        }
    }

    @Test
    void aContainerThatComesBackContinuesItsCopiedJobOnlyUnderTheLease() throws IOException {
        assumeTrue(PostgresServer.isExpected(), "PostgreSQL is not installed");
        try (PostgresServer postgres = PostgresServer.create();
                Site site = Site.plain().page("/", "/next").page("/next")) {
            Gate first = site.gate("/");
            Path left = Container.job(folder.resolve("one/jobs"), "news", daily(site.url("/")));
            Path taken = Container.job(folder.resolve("two/jobs"), "news", daily(site.url("/")));
            String[] settings = sharing(postgres);
            try (Container one = new Container(warm("one"), settings)) {
                first.awaitRequest(one.process);
                // A paused crawl has no fetch for the shutdown to wait for.
                one.command("jobs/news/commands/pause", Map.of());
                first.open();
                one.process.signal("TERM");
                one.process.expectExit(0);
            }
            try (Container again = new Container(HarrowProcess.in(folder.resolve("one")), settings)) {
                again.process.await(
                        "it is continued, and still paused", () -> state(again).contains("PAUSED"));
                assertThat(again.holds("job:news")).isTrue();
                again.process.kill();
            }
            try (Container two = new Container(warm("two"), settings)) {
                two.awaitCell("job:news", "result", "ok: launch");
            }
            // A holder is known by its process, so this one must be new.
            try (Container back = new Container(HarrowProcess.in(folder.resolve("one")), settings)) {
                back.awaitCell("job:news", "state", "waiting");
                assertThat(state(back)).contains("UNBUILT");
                back.command("commands/task-run", Map.of("task", "job:news"));
                back.process.await("its own run", () -> back.holds("job:news"));
                back.awaitCell("job:news", "state", "waiting");
            }
            assertThat(Archive.of(left).jobLog()).containsOnlyOnce("Job continued");
            assertThat(Archive.of(left).capturedUrls()).contains(site.url("/"), site.url("/next"));
            assertThat(Archive.of(taken).capturedUrls()).contains(site.url("/next"));
        }
    }

    @Test
    void aHolderThatWasCutOffStopsItsCrawlThoughTheOtherHasFinished() throws IOException {
        assumeTrue(PostgresServer.isExpected(), "PostgreSQL is not installed");
        try (PostgresServer postgres = PostgresServer.create();
                Site site = Site.plain().page("/", "/next").page("/next")) {
            Gate first = site.gate("/");
            Container.job(folder.resolve("one/jobs"), "news", daily(site.url("/")));
            Container.job(folder.resolve("two/jobs"), "news", daily(site.url("/")));
            String[] settings = sharing(postgres);
            try (Container one = new Container(warm("one"), settings)) {
                first.awaitRequest(one.process);
                one.command("jobs/news/commands/pause", Map.of());
                first.open();
                one.process.signal("STOP");
                try (Container two = new Container(warm("two"), settings)) {
                    two.awaitCell("job:news", "result", "ok: launch");
                } finally {
                    one.process.signal("CONT");
                }
                one.process.awaitConsole("tasks: job:news is stopped here, since ");
                assertThat(state(one)).contains("UNBUILT");
            }
            assertThat(site.requested()).containsOnlyOnce("/next");
        }
    }

    private HarrowProcess.Builder warm(String container) {
        return HarrowProcess.warm(folder.resolve(container));
    }

    private static String state(Container container) {
        return container.get("/api/v1/jobs/news");
    }

    private String[] sharing(PostgresServer postgres) throws IOException {
        return new String[] {
            "tasks.database.url=" + postgres.jdbcUrl(),
            "tasks.database.user=" + PostgresServer.USER,
            "tasks.database.password=file:" + Files.writeString(folder.resolve("password"), PostgresServer.PASSWORD),
            "tasks.lease=6s"
        };
    }

    private static String daily(String seed) {
        return Container.NO_DELAY + "schedule: every 1d\nseeds: {urls: ['" + seed + "']}\n";
    }

    private static void awaitMoreTicks(Container container, Path ticks, int more) throws IOException {
        int wanted = Files.readAllLines(ticks).size() + more;
        container.process.await(
                wanted + " ticks", () -> Files.readAllLines(ticks).size() >= wanted);
    }

    private byte[] ticker(Path ticks) throws IOException {
        return new PluginJar("ticker", "1.0.0")
                .type("Ticker", """
                        import java.nio.file.*;
                        import org.harrow.api.task.*;
                        @Component public class Ticker implements Task {
                            public String name() { return "ticker"; }
                            public Schedule schedule() { return Schedule.parse("every 1s"); }
                            public String run(Occurrence it) throws java.io.IOException {
                                String line = it.due() + " " + it.takenOver() + "\\n";
                                Files.writeString(Path.of("%s"), line, StandardOpenOption.APPEND);
                                return "";
                            }
                        }
                        """.formatted(ticks))
                .build(folder);
    }
}
