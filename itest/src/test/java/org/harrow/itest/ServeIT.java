package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.Served.NO_DELAY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs from creation to deletion through the shell. All tests share one container, and each has jobs of its own. */
class ServeIT {
    @TempDir
    static Path folder;

    @AutoClose
    static Served served;

    @AutoClose
    final Site site = Site.plain().page("/", "/a", "/b").page("/a").page("/b");

    ServeIT() throws IOException {}

    @BeforeAll
    static void serve() throws IOException {
        // Felix resolves a bundle's path against the directory in which the process started.
        served = new Served(HarrowProcess.in(folder));
    }

    @Test
    void aJobGoesThroughEveryState() throws IOException {
        Gate gate = site.gate("/a");
        assertThat(served.run(
                        create("life"),
                        "harrow:build life",
                        "harrow:launch life --paused",
                        "wait life --state paused",
                        "unpause life"))
                .containsSubsequence("Created life", "NASCENT", "PAUSED");
        gate.awaitRequest(served.process());
        assertThat(served.run("pause life")).contains("PAUSING");
        gate.open();

        assertThat(served.run(
                        "wait life --state paused",
                        "checkpoint life",
                        "checkpoints life",
                        "report life",
                        "chains life",
                        "queues life"))
                .contains("CHECKPOINT", "reports", "org.harrow.processors.extract", "127.0.0.1");
        assertThat(Archive.of(served.job("life")).text("reports/crawl-report.txt"))
                .isNotEmpty();
        assertThat(served.shell("harrow:stop life; wait life").expectExit(130).out())
                .contains("FINISHED", "stopped");
        assertThat(site.requested()).doesNotContain("/b");

        assertThat(served.run("teardown life", "launch life --checkpoint latest", "wait life --json"))
                .contains("UNBUILT", "\"ended\":\"exhausted\"", "\"launches\":2");
        assertThat(site.requested()).containsOnlyOnce("/", "/a", "/b");
        assertThat(served.refusal("delete life")).contains("--force");
        served.run("delete life --force");
        assertThat(served.job("life")).doesNotExist();
    }

    @Test
    void actionsThatNeedACrawlAreRefusedWithoutOne() throws IOException {
        served.run(create("idle"));
        for (String action : List.of("pause", "resume", "checkpoint", "terminate", "wait", "chains")) {
            assertThat(served.refusal(action + " idle")).as(action).containsPattern("idle is (not built|UNBUILT)");
        }
    }

    @Test
    void actionsThatDoNotFitARunningJobAreRefused() throws IOException {
        site.gate("/");
        served.run(create("busy"), "launch busy", "wait busy --state running");
        for (String action : List.of("launch", "build", "resume", "delete")) {
            assertThat(served.refusal(action + " busy")).as(action).containsPattern("busy is (running|not paused)");
        }
        assertThat(served.shell("wait busy --timeout 1ms").expectExit(1).out()).contains("The time is up");
        assertThat(HarrowProcess.warm(folder)
                        .run("crawl", "--out", "jobs/busy")
                        .expectExit(2)
                        .err())
                .contains("in use");
        assertThat(HarrowProcess.warm(folder)
                        .run("status", "--out", "jobs/busy")
                        .expectExit(0)
                        .out())
                .contains("RUNNING");
        // Left running, it would go on asking at a port that another test may be given.
        served.run("stop busy", "terminate busy", "teardown busy");
    }

    @Test
    void aProfileIsCopiedButNotLaunched() throws IOException {
        assertThat(served.refusal(create("model"), "copy model template --profile", "launch template"))
                .contains("profile");
        assertThat(served.refusal("copy template model")).contains("exists");
        assertThat(served.refusal(create("model"))).contains("exists");

        served.run("copy template real", "launch real", "wait real", "delete template");

        Archive.of(served.job("real")).validate();
    }

    @Test
    void buildReportsEveryProblemAtOnce() throws IOException {
        Files.writeString(
                Files.createDirectory(served.job("faulty")).resolve("job.yaml"), "scope: {type: wide}\nlimit: 3\n");

        assertThat(served.refusal("build faulty")).contains("job.yaml:1", "job.yaml:2");
        assertThat(served.refusal("create ../outside")).contains("name");
        assertThat(served.refusal("status fualty")).contains("fualty");
    }

    @Test
    void jobsRunSideBySide() throws IOException {
        Gate gate = site.gate("/a");
        try (Site other = Site.plain("127.0.0.2").page("/")) {
            served.run(create("slow"), "launch slow");
            gate.awaitRequest(served.process());

            assertThat(served.run("create quick " + other.url("/") + NO_DELAY, "launch quick", "wait quick", "jobs"))
                    .containsPattern("quick +FINISHED")
                    .containsPattern("slow +RUNNING");
            gate.open();
            served.run("wait slow");

            assertThat(Archive.of(served.job("quick")).capturedUrls())
                    .contains(other.url("/"))
                    .allMatch(url -> url.startsWith(other.url("/")));
            assertThat(Archive.of(served.job("slow")).capturedUrls())
                    .contains(site.url("/b"))
                    .allMatch(url -> url.startsWith(site.url("/")));
        }
    }

    @Test
    void aSecondContainerOnTheFolderIsRefused() throws IOException {
        assertThat(HarrowProcess.warm(folder).run("serve").expectExit(2).err()).contains("in use");
        assertThat(served.run("help", "help launch", "scr:list | grep Main", "lb | grep shell"))
                .contains("add-seeds", "--paused", "org.harrow.shell.Main", "Harrow shell");
    }

    @Test
    void felixInstallsUpdatesAndStopsABundleWhoseCommandComesAndGoes() throws Exception {
        Files.write(
                folder.resolve("echo.jar"),
                new PluginJar("echo", "1.0.0").type("Echo", """
                import org.harrow.api.control.*;
                @Component
                public class Echo implements Command {
                    public Usage usage() { return Usage.of("repeat", "Repeat.").with(Usage.Kind.REST, "word", "Words."); }
                    public Result run(Arguments a) { return new Result(7, Result.message(a.all("word") + "\\033[2J").parts()); }
                }
                """).build(folder));
        String id = served.run("install echo.jar").replaceAll("\\D", "");
        served.run("start " + id, "update " + id);

        assertThat(served.shell("harrow:repeat 007 $(lb) a&b=[c] 'x y'")
                        .expectExit(7)
                        .out())
                .isEqualTo("[007, $(lb), a&b=[c], x y]\\u001b[2J\n");
        served.run("stop " + id);
        assertThat(served.refusal("harrow:repeat")).contains("no command");
        served.shell("install missing.jar").expectExit(1);
    }

    @Test
    void aDroppedListenerHearsEveryState() throws Exception {
        Path plugins = Files.createDirectories(folder.resolve("plugins"));
        Files.writeString(plugins.resolve("broken.jar"), "no jar");
        Files.write(
                plugins.resolve("listener.jar"),
                new PluginJar("listener", "1.0.0").type("Listener", """
                import org.harrow.api.control.*;
                @Component
                public class Listener implements JobListener {
                    public void onEvent(JobEvent event) {
                        if (event instanceof JobEvent.StateChanged change) System.out.println(event.job().name() + " entered " + change.state());
                    }
                }
                """).build(folder));
        served.process().awaitConsole("listener.jar");
        served.process().awaitConsole("broken.jar");

        assertThat(served.run(create("heard"), "launch heard", "wait heard", "teardown heard", "plugins"))
                .containsPattern("listener.jar .* true")
                .containsPattern("broken.jar .* false +\\w");

        served.process().awaitConsole("heard entered UNBUILT");
        assertThat(served.process()
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("heard entered "))
                        .map(line -> line.substring("heard entered ".length())))
                .containsSubsequence("NASCENT", "PREPARING", "RUNNING", "STOPPING", "FINISHED", "UNBUILT");
    }

    private String create(String name) {
        return "create " + name + " " + site.url("/") + NO_DELAY;
    }
}
