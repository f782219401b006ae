package org.harrow.itest.console;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.PluginJar;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilesIT {
    @TempDir
    Path folder;

    @Test
    void theCommandLineStartsFromAProfile() throws IOException {
        try (Site site =
                Site.plain().html("/", "<img src=/logo><a href=/next>next</a>").otherwise(Reply.html("more"))) {
            HarrowProcess wrong = HarrowProcess.warm(folder).run("crawl", site.url("/"), "--profile", "paeg");
            assertThat(wrong.expectExit(2).err()).contains("no profile 'paeg'", "broad, nightly, page, site");
            assertThat(folder.resolve("crawls")).doesNotExist();

            HarrowProcess.warm(folder)
                    .run("crawl", site.url("/"), "--profile", "page", "--delay", "0")
                    .expectExit(0);

            assertThat(site.requested()).contains("/logo").doesNotContain("/next");
        }
    }

    @Test
    void theContainerFollowsItsFolderAndItsBundles() throws IOException {
        Path profiles = Files.createDirectory(folder.resolve("profiles"));
        Files.writeString(
                profiles.resolve("news.yaml"), "description: Zeitungen\r\nlimits: {max-pages: 7}\r\n", UTF_16);
        Files.writeString(profiles.resolve("typo.yaml"), "contact: https://example.org/\nscope:\n  type: hots\n");
        Files.writeString(profiles.resolve("leaky.yml"), "\nproxy.password: hunter2\n");
        Files.writeString(profiles.resolve(".#news.yaml"), "[");
        try (ServedConsole console = new ServedConsole(folder, "--auth", ServedConsole.AUTH)) {
            assertThat(console.process.out())
                    .contains("typo.yaml:3: scope.type: 'hots'", "leaky.yml:2: proxy.password")
                    .doesNotContain("hunter2", ".#news");
            assertThat(names(console)).isEqualTo(List.of("broad", "news", "nightly", "page", "site"));
            assertThat(console.get("/new").text()).contains("news: Zeitungen");
            assertThat(create(console, "a", "typo", "http://127.0.0.1:1/").text())
                    .contains("typo.yaml:3");

            Files.writeString(profiles.resolve("typo.yaml"), "dns.resolve: [farm.test:127.0.0.1]\n");
            Files.delete(profiles.resolve("news.yaml"));
            console.process.awaitConsole("Profile typo is loaded");
            console.process.awaitConsole("Profile news is removed");
            create(console, "a", "typo", "http://farm.test/").expect(201);
            assertThat(folder.resolve("jobs/a/job.yaml")).content().contains("farm.test:127.0.0.1");

            followsABundle(console, profiles);
            shippedOnesDoWhatTheySay(console);
        }
    }

    private void followsABundle(ServedConsole console, Path profiles) throws IOException {
        Path jar = Files.createDirectories(folder.resolve("plugins")).resolve("library.jar");
        Files.write(
                jar,
                new PluginJar("library", "1.0.0")
                        .type("Nothing", "class Nothing {}")
                        .with("Harrow-Profiles", "templates")
                        .with("-includeresource", "templates/deposit.yaml;literal='description: Legal deposit'")
                        .build(folder));
        console.process.awaitConsole("Profile deposit is loaded from library");
        assertThat(console.get("/new").text()).contains("deposit: Legal deposit");

        Files.writeString(profiles.resolve("deposit.yaml"), "description: Our own");
        assertThat(console.get("/new").text()).contains("deposit: Our own");
        Files.delete(profiles.resolve("deposit.yaml"));
        Files.delete(jar);
        console.process.awaitConsole("Profile deposit is removed");
    }

    private void shippedOnesDoWhatTheySay(ServedConsole console) throws IOException {
        try (Site other = Site.plain("127.0.0.2").otherwise(Reply.html("far"));
                Site site = Site.plain()
                        .page("/docs/a", "/shop/", other.url("/far"), other.url("/paper.pdf"))
                        .otherwise(Reply.html("near"))) {
            crawl(console, "site", site);
            assertThat(site.requested()).contains("/shop/");
            assertThat(other.requested()).contains("/paper.pdf").doesNotContain("/far");

            crawl(console, "broad", site);
            assertThat(other.requested()).contains("/far");

            create(console, "recrawl", "nightly", site.url("/")).expect(201);
            assertThat(console.get("/api/v1/commands/settings?job=recrawl").text())
                    .contains("cron 0 2 * * *", "dedup.enabled");
        }
    }

    private void crawl(ServedConsole console, String profile, Site site) throws IOException {
        HarrowProcess.warm(folder)
                .run(
                        "shell",
                        "-c",
                        "create %s %s --profile %s".formatted(profile, site.url("/docs/a"), profile)
                                + " --set politeness.min-delay=0 --set politeness.max-delay=0; launch " + profile)
                .expectExit(0);
        console.awaitState(profile, "FINISHED");
    }

    private static ServedConsole.Answer create(ServedConsole console, String name, String profile, String seed) {
        return console.call(
                "POST",
                "/api/v1/jobs",
                Map.of("name", name, "profile", profile, "seeds", List.of(seed), "launch", false));
    }

    private static Object names(ServedConsole console) {
        return console.get("/api/v1/profiles").json().get("profiles");
    }
}
