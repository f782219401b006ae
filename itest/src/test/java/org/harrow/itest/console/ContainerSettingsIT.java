package org.harrow.itest.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.PluginJar;
import org.harrow.itest.Site;
import org.harrow.itest.browser.InChromium;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A third party's container settings, through the command line, the shell, the console and Configuration Admin. */
class ContainerSettingsIT {
    private static final String BELL = """
            import java.util.List;
            @Component public class Bell implements ContainerService {
                static final Setting<String> TONE = Setting.of("bell.tone", SettingType.TEXT, "ding", "What it says.");
                static final Setting<Long> TIMES = Setting.of("bell.times", SettingType.COUNT, "1", "How often.");
                static final Setting<Secret> TOKEN = Setting.of("bell.token", SettingType.SECRET, "", "A token.");
                static final Setting<String> PROGRAM = Setting.of("bell.program", SettingType.TEXT, "", "Run.").privileged();
                public List<Setting<?>> settings() { return List.of(TONE, TIMES, TOKEN, PROGRAM); }
                public void configure(Settings now, java.nio.file.Path jobs) throws java.io.IOException {
                    if (now.get(TONE).equals("crack")) throw new java.io.IOException("the bell is cracked");
                    System.out.println("bell: " + now.get(TONE) + " x" + now.get(TIMES));
                }
                public void stop() { System.out.println("bell: silent"); }
            }""";
    private static final String LISTENER = """
            @Component(immediate = true, configurationPid = "org.harrow.container") public class Ear {
                @Activate @Modified void hear(java.util.Map<String, Object> values) {
                    System.out.println("admin: " + values.get("bell.tone") + " x" + values.get("bell.times"));
                }
            }""";
    private static final String UPDATER = """
            import org.harrow.api.control.*;
            @Component public class Times implements Command {
                @Reference org.osgi.service.cm.ConfigurationAdmin admin;
                public Usage usage() {
                    return Usage.of("times", "").with(Usage.Kind.REQUIRED, "n", "").onWeb(Usage.Web.CHANGES);
                }
                public Result run(Arguments given) throws java.io.IOException {
                    var configuration = admin.getConfiguration(ContainerSettings.PID, "?");
                    var values = configuration.getProperties();
                    values.put("bell.times", given.required("n"));
                    configuration.update(values);
                    return Result.message("it has " + configuration.getProperties().get("bell.times"));
                }
            }""";

    @TempDir
    Path folder;

    @Test
    void changesHoldAtOnceAndSurviveAKillAndADamagedStore() throws IOException {
        dropBell();
        try (ServedConsole console = serve("--set", "bell.tone=dong", "--set", "bell.token=hunter2")) {
            console.process.awaitConsole("bell: dong x1");
            console.process.awaitConsole("admin: dong x1");
            assertThat(console.process.out()).doesNotContain("bell: ding");

            assertThat(HarrowProcess.warm(folder)
                            .run("shell", "-c", "config-set bell.program ring; config-set bell.times 2; config bell")
                            .expectExit(0)
                            .out())
                    .containsPattern("bell.times +2 +stored")
                    .containsPattern("bell.token +\\*{8} +stored");
            console.process.awaitConsole("bell: dong x2");
            useTheWeb(console);
            useConfigurationAdmin(console);
            assertThat(console.process.console()).doesNotContain("hunter2");
            assertNoConfigurationIn(folder.resolve(".process"));
            console.process.kill();
        }

        Files.writeString(folder.resolve("jobs/.container/settings.yaml"), "format: 1\nbell.tone: [");
        try (Site site = Site.plain().page("/");
                ServedConsole console = serve()) {
            console.process.awaitConsole("bell: ding x3");
            assertThat(console.get("/settings").text()).contains("settings.yaml:2: not valid YAML");
            console.call("POST", "/api/v1/jobs", Map.of("name", "farm", "seeds", List.of(site.url("/"))));
            console.process.await("the crawl", () -> site.requested().contains("/"));

            console.process.signal("TERM");
            assertThat(console.process.expectExit(0).out()).contains("settings.yaml:2", "bell: silent");
        }
    }

    @Test
    void theConsoleChangesAndResetsASetting() throws IOException {
        InChromium.needsChromium();
        dropBell();
        try (ServedConsole console = serve();
                Tab tab = new Tab(folder.resolve("chromium"))) {
            tab.open(console.url + "/settings");
            tab.type("user", "curator");
            tab.type("password", "correct horse");
            tab.pressEnter();

            tab.evaluate("{const field = document.querySelector('[value=ding]'); field.focus(); field.value = 'dong'}");
            tab.pressEnter();
            assertThat(tab.text("#notice")).contains("bell.tone is now dong");
            console.process.awaitConsole("bell: dong x1");

            tab.click("Reset");
            assertThat(tab.text("#notice")).contains("bell.tone is now ding");
            assertThat(tab.errors()).isEmpty();
        }
    }

    @Test
    void anInstallationWithoutSettingsAndProfilesRunsOnDefaults() throws IOException {
        dropBell();
        Path home = Files.createDirectory(folder.resolve("home"));
        try (Stream<Path> jars = Files.list(HarrowProcess.distribution().resolve("bundles"))) {
            Path bundles = Files.createDirectory(home.resolve("bundles"));
            for (Path jar : jars.toList()) {
                if (!jar.getFileName().toString().startsWith("container.")) {
                    Files.createSymbolicLink(bundles.resolve(jar.getFileName()), jar.toAbsolutePath());
                }
            }
        }

        try (HarrowProcess serve =
                HarrowProcess.in(folder).javaOption("-Dharrow.home=" + home).start("serve")) {
            serve.awaitConsole("Serving the jobs in");
            serve.awaitConsole("bell: ding x1");
            assertThat(HarrowProcess.warm(folder)
                            .run("create", "a", "--profile", "page")
                            .expectExit(2)
                            .err())
                    .contains("needs the bundle container.profiles");
            serve.signal("TERM");
            assertThat(serve.expectExit(0).out()).contains("bell: silent");
        }
    }

    private void useTheWeb(ServedConsole console) {
        assertThat(console.get("/settings").expect(200).text())
                .contains("value=\"dong\"", "value=\"********\"", "value=\"ring\"", "Only from the shell")
                .doesNotContain("hunter2");
        assertThat(set(console, "bell.program", "rm").text()).contains("bell.program is privileged");
        assertThat(set(console, "bell.tone", "crack").text()).contains("bell failed: the bell is cracked");
        assertThat(console.get("/settings").text()).contains("the bell is cracked", "value=\"ring\"");
        console.call("POST", "/api/v1/commands/config-reset", Map.of("key", "bell.tone"))
                .expect(200);
        console.process.awaitConsole("bell: ding x2");
    }

    private static void useConfigurationAdmin(ServedConsole console) {
        console.call("POST", "/api/v1/commands/times", Map.of("n", "3")).expect(200);
        console.process.awaitConsole("bell: ding x3");
        assertThat(console.call("POST", "/api/v1/commands/times", Map.of("n", "many"))
                        .text())
                .contains("it has 3");
        console.process.awaitConsole("was refused: bell.times");
    }

    private static void assertNoConfigurationIn(Path scratch) throws IOException {
        try (Stream<Path> files = Files.walk(scratch)) {
            assertThat(files.filter(file -> file.toString().endsWith(".config")))
                    .isEmpty();
        }
    }

    private static ServedConsole.Answer set(ServedConsole console, String key, String value) {
        return console.call("POST", "/api/v1/commands/config-set", Map.of("key", key, "value", value));
    }

    private ServedConsole serve(String... options) throws IOException {
        return new ServedConsole(
                folder,
                Stream.concat(Stream.of("--auth", ServedConsole.AUTH), Stream.of(options))
                        .toArray(String[]::new));
    }

    private void dropBell() throws IOException {
        PluginJar jar = new PluginJar("bell", "1.0.0")
                .type("Bell", BELL)
                .type("Ear", LISTENER)
                .type("Times", UPDATER);
        try (Stream<Path> bundles = Files.list(HarrowProcess.distribution().resolve("bundles"))) {
            bundles.filter(file -> file.toString().contains("configadmin")).forEach(jar::against);
        }
        Files.write(Files.createDirectory(folder.resolve("plugins")).resolve("bell.jar"), jar.build(folder));
    }
}
