package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under {@code serve}, each job decides which of the dropped services it takes. */
class ServedPluginsIT {
    @TempDir
    Path folder;

    @Test
    void jobsTakeWhatTheyAllowAndASeedModuleAnnouncesOnce() throws Exception {
        Path plugins = Files.createDirectory(folder.resolve("plugins"));
        try (EndlessSite open = new EndlessSite("");
                EndlessSite choosy = new EndlessSite("");
                Site seeded = Site.plain("127.0.0.2").otherwise(Reply.html("<p>a seed"))) {
            writeJob("open", open, "{}");
            writeJob("choosy", choosy, "{automatic: false, use: [named, feed]}");
            // Each announcement names the job and is unlike any other, so a repeated one would show in the log.
            byte[] feed = new PluginJar("feed", "1.0.0")
                    .service("SeedModule", "automatic = true", """
                    String job;
                    public void start(JobContext context) { job = context.jobName(); }
                    public void announce(SeedSink sink) {
                        String url = "%s" + job + "/" + System.nanoTime();
                        sink.add(Seed.of(org.harrow.api.url.WebUrl.parse(url), "feed"));
                    }""".formatted(seeded.url("/fed/")))
                    .build(folder);
            int openPage;
            int choosyPage;

            try (HarrowProcess serve = serve(HarrowProcess.warm(folder))) {
                shell("launch open");
                shell("launch choosy");
                Files.write(
                        plugins.resolve("named.jar"),
                        PluginJar.marker("named", "1.0.0").build(folder));
                Files.write(
                        plugins.resolve("unnamed.jar"),
                        PluginJar.marker("unnamed", "1.0.0").build(folder));
                Files.write(plugins.resolve("feed.jar"), feed);
                Files.writeString(plugins.resolve("junk.jar"), "junk");
                serve.awaitConsole("Plug-in named.jar deployed");
                serve.awaitConsole("Plug-in unnamed.jar deployed");
                serve.await(
                        "the announced seed",
                        () -> seeded.requested().stream().anyMatch(path -> path.startsWith("/fed/")));
                openPage = open.awaitWholePage(serve);
                choosyPage = choosy.awaitWholePage(serve);
                assertThat(shell("plugins")).contains("junk.jar", "not a whole jar", "services.use");

                Files.write(plugins.resolve("feed.jar"), feed);
                serve.awaitConsole("Plug-in feed.jar updated");
                serve.signal("TERM");
                serve.expectExit(0);
            }
            try (HarrowProcess serve = serve(HarrowProcess.in(folder))) {
                choosy.awaitWholePage(serve);
                open.finish();
                choosy.finish();
                shell("wait open");
                shell("wait choosy");
            }

            assertThat(logged("open", open, openPage).annotations()).containsExactly("named:1.0.0", "unnamed:1.0.0");
            assertThat(logged("choosy", choosy, choosyPage).annotations()).containsExactly("named:1.0.0");
            assertThat(seeded.requested())
                    .filteredOn(path -> path.startsWith("/fed/"))
                    .singleElement()
                    .asString()
                    .startsWith("/fed/choosy/");
        }
    }

    private void writeJob(String name, EndlessSite pages, String services) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("jobs/" + name)).resolve("job.yaml"),
                """
                seeds: {urls: ["%s"]}
                politeness: {min-delay: 50ms, max-delay: 50ms}
                services: %s
                """.formatted(pages.site().url("/"), services));
    }

    private static HarrowProcess serve(HarrowProcess.Builder harrow) throws IOException {
        HarrowProcess serve = harrow.start("serve", "--port", "0", "--jobs", "jobs", "--plugins", "plugins");
        serve.awaitConsole("Serving the jobs in");
        return serve;
    }

    private String shell(String command) throws IOException {
        return HarrowProcess.warm(folder)
                .run("shell", "--jobs", "jobs", "-c", command)
                .expectExit(0)
                .out();
    }

    private CrawlLogLine logged(String job, EndlessSite pages, int page) throws IOException {
        Archive archive = Archive.of(folder.resolve("jobs/" + job));
        archive.validate();
        return archive.logged(pages.site().url("/page/" + page));
    }
}
