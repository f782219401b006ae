package org.harrow.itest.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.harrow.itest.Archive;
import org.harrow.itest.ArchivedRecord;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.jr.ob.JSON;

/** One container with its embedded database. */
class UnattendedIT {
    @TempDir
    static Path folder;

    private static final List<Map<String, Object>> messages = new CopyOnWriteArrayList<>();
    private static Site receiver;
    private static Container container;

    @BeforeAll
    static void serve() throws IOException {
        receiver = Site.plain().route("/hunter2", exchange -> {
            messages.add(JSON.std.mapFrom(exchange.getRequestBody()));
            Reply.status(204).handle(exchange);
        });
        start(HarrowProcess.warm(folder));
    }

    @AfterAll
    static void stop() {
        container.close();
        receiver.close();
    }

    @Test
    void aScheduledRecrawlWritesRevisitsAndFindsTheChangedPageBehindThem() throws IOException {
        try (Site site = Site.plain().page("/", "/section").page("/section", "/story")) {
            site.html("/story", "The first version");
            Path job = job("recrawl", site, "schedule: every 1d\ndedup: {enabled: true}");
            container.awaitCell("job:recrawl", "result", "ok: launch");
            assertThat(Archive.of(job).records("revisit")).isEmpty();
            String first = container.cell("job:recrawl", "result");
            site.html("/story", "The second version");

            // A changed interval starts at once.
            job("recrawl", site, "schedule: every 12h\ndedup: {enabled: true}");
            container.process.await(
                    "a second launch",
                    () -> !container.cell("job:recrawl", "result").equals(first));

            Archive second = Archive.of(job);
            second.validate();
            assertThat(second.records("revisit"))
                    .extracting(ArchivedRecord::url)
                    .containsExactly(site.url("/"), site.url("/section"));
            assertThat(second.response(site.url("/story")).body()).contains("The second version");
            assertThat(awaitMessage("job-ended", "job", "recrawl")).containsEntry("reason", "exhausted");
            assertThat(container.shell("tasks").expectExit(0).out())
                    .containsPattern("job:recrawl +waiting +every 12h +\\S+Z +\\S+:\\d+ +\\S+Z +ok: launch \\d{14}");
            assertThat(container.get("/tasks")).contains("job:recrawl", "ok: launch", "/commands/task-run");
        }
    }

    @Test
    void theNightlyProfileIsScheduledAndStoresAnUnchangedPageOnce() throws IOException {
        try (Site site = Site.plain().html("/", "Just as last night")) {
            container
                    .shell("create nights " + site.url("/")
                            + " --profile nightly --set politeness.min-delay=0 --set politeness.max-delay=0")
                    .expectExit(0);
            container.awaitCell("job:nights", "state", "waiting");
            assertThat(container.cell("job:nights", "next-run")).endsWith("T02:00:00Z");
            for (int night = 0; night < 2; night++) {
                String before = container.cell("job:nights", "result");
                container.command("commands/task-run", Map.of("task", "job:nights"));
                container.process.await(
                        "another launch",
                        () -> !container.cell("job:nights", "result").equals(before));
            }
            assertThat(Archive.of(folder.resolve("jobs/nights")).records("revisit"))
                    .extracting(ArchivedRecord::url)
                    .containsExactly(site.url("/"));
        }
    }

    @Test
    void aScheduleThatHeritrixsFileHidesIsReportedAndCountsOnceThatIsGone() throws IOException {
        try (Site site = Site.plain().page("/")) {
            Path cxml = Files.createDirectories(folder.resolve("jobs/imported")).resolve("crawler-beans.cxml");
            Files.writeString(cxml, "<beans/>");
            job("imported", site, "schedule: every 1d");
            awaitMessage(
                    "schedule-failed",
                    "detail",
                    "the schedule of the job imported does not count while crawler-beans.cxml wins over its job.yaml");
            Files.delete(cxml);
            container.awaitCell("job:imported", "result", "ok: launch");
        }
    }

    @Test
    void aJobNeverOverlapsItselfAndItsStallIsReported() throws IOException {
        try (Site site = Site.plain().page("/")) {
            Gate gate = site.gate("/");
            Path job = job("stuck", site, "");
            container.command("jobs/stuck/commands/launch", Map.of());
            gate.awaitRequest(container.process);

            job("stuck", site, "schedule: every 1d");

            container.awaitCell("job:stuck", "result", "ok: skipped, since launch");
            awaitMessage("job-stalled", "job", "stuck");
            gate.open();
            awaitMessage("job-ended", "job", "stuck");
            assertThat(Archive.of(job).jobLog()).containsOnlyOnce("Job launched");
        }
    }

    @Test
    void aRestartInMidCrawlStartsNoSecondLaunch() throws IOException {
        try (Site site = Site.plain().page("/", "/next").page("/next")) {
            Gate gate = site.gate("/");
            Path job = job("long", site, "schedule: every 1d");
            gate.awaitRequest(container.process);
            container.command("jobs/long/commands/pause", Map.of());
            gate.open();
            container.process.signal("TERM");
            container.process.expectExit(0);
            container.close();

            start(HarrowProcess.in(folder));
            container.awaitCell("job:long", "state", "running");
            container.command("jobs/long/commands/resume", Map.of());

            container.awaitCell("job:long", "result", "ok: launch");
            assertThat(Archive.of(job).jobLog()).containsOnlyOnce("Job launched");
            assertThat(site.requested()).contains("/next");
        }
    }

    @Test
    void whatKeepsAJobFromLaunchingIsReported() throws IOException {
        job("typo", receiver, "schedule: cron 0 25 * * *");
        job("broken", receiver, "schedule: every 1d\nlimits: {max-pagse: 1}");

        container.process.awaitConsole("the job typo cannot be read: job.yaml: schedule: the hour '25' is not");
        container.awaitCell("job:broken", "result", "failed: ");
        assertThat(awaitMessage("task-failed", "task", "job:broken").get("detail"))
                .asString()
                .contains("unknown setting 'limits.max-pagse'");
    }

    @Test
    void pruningSparesTheNewestTheYoungTheMarkedAndHeritrixs() throws IOException {
        Path checkpoints = job("kept", receiver, "").resolve("checkpoints");
        for (int number = 1; number <= 10; number++) {
            String name = String.format(Locale.ROOT, "cp%05d-%d0101000000", number, number == 3 ? 2999 : 2020);
            Path checkpoint = Files.createDirectories(checkpoints.resolve(name));
            Files.createFile(checkpoint.resolve("valid"));
            Files.createFile(checkpoint.resolve(number == 1 ? "heritrix.jdb" : "format"));
        }
        Files.createFile(checkpoints.resolve("cp00002-20200101000000/keep"));
        container.awaitCell("prune-checkpoints", "state", "waiting");

        container.command("commands/task-run", Map.of("task", "prune-checkpoints"));

        container.awaitCell("prune-checkpoints", "result", "ok: deleted");
        container.process.await("two are gone", () -> checkpoints.toFile().list().length == 8);
        assertThat(checkpoints.toFile().list()).noneMatch(name -> name.matches("cp0000[45]-.*"));
    }

    @Test
    void theWebhooksUrlIsNeitherShownNorChangedOnTheWeb() {
        assertThat(container.command("commands/config-set", Map.of("key", "tasks.webhook.url", "value", "")))
                .contains("error", "tasks.webhook.url");
        assertThat(container.get("/settings") + container.get("/tasks") + container.process.console())
                .contains("tasks.webhook.url")
                .doesNotContain("hunter2");
    }

    @Test
    void aJobWithAScheduleRunsOnceFromTheCommandLine(@TempDir Path elsewhere) throws IOException {
        try (Site site = Site.plain().page("/")) {
            Path job = Container.job(elsewhere, "once", yaml(site, "schedule: cron 0 2 * * * in Europe/Berlin"));

            HarrowProcess.warm(elsewhere).run("crawl", "--out", job).expectExit(0);

            assertThat(Archive.of(job).capturedUrls()).containsOnlyOnce(site.url("/"));
        }
    }

    private static void start(HarrowProcess.Builder harrow) throws IOException {
        Path url = Files.writeString(folder.resolve("url"), receiver.url("/hunter2"));
        container = new Container(harrow, "tasks.webhook.url=file:" + url, "tasks.webhook.stall-after=2s");
    }

    private static Path job(String name, Site site, String more) throws IOException {
        return Container.job(folder.resolve("jobs"), name, yaml(site, more));
    }

    private static String yaml(Site site, String more) {
        return Container.NO_DELAY + "seeds: {urls: ['" + site.url("/") + "']}\n" + more + "\n";
    }

    private static Map<String, Object> awaitMessage(String event, String key, String value) {
        Predicate<Map<String, Object>> wanted =
                message -> event.equals(message.get("event")) && value.equals(message.get(key));
        container.process.await(event + " of " + value, () -> messages.stream().anyMatch(wanted));
        return messages.stream().filter(wanted).findFirst().orElseThrow();
    }
}
