package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every broken jar is dropped over a working plug-in of one crawl. In the end, that plug-in has missed no page. */
class BrokenDropsIT {
    private static final String REVIEW = "stage = Stage.REVIEW";

    @TempDir
    static Path folder;

    private static LiveCrawl crawl;

    @BeforeAll
    static void crawlWithAWorkingPlugin() throws Exception {
        Path plugins = Files.createDirectory(folder.resolve("plugins"));
        Files.write(
                plugins.resolve("mark.jar"), PluginJar.marker("mark", "1.0.0").build(folder));
        Files.write(
                plugins.resolve("anchor.jar"),
                PluginJar.marker("anchor", "1.0.0").build(folder));
        crawl = LiveCrawl.warm(folder, "");
    }

    @AfterAll
    static void theWorkingPluginSawEveryPage() throws Exception {
        try (LiveCrawl ending = crawl) {
            assertThat(ending.finish().crawlLog())
                    .filteredOn(line -> line.url().contains("/page/"))
                    .allSatisfy(line -> assertThat(line.annotations()).containsExactly("anchor:1.0.0", "mark:1.0.0"));
        }
    }

    @Test
    void notAJar() throws Exception {
        assertRefused("<html>404</html>".getBytes(UTF_8), "not a whole jar");
    }

    @Test
    void halfAJar() throws Exception {
        byte[] jar = successor().build(folder);
        assertRefused(Arrays.copyOf(jar, jar.length / 2), "not a whole jar");
    }

    @Test
    void notABundle() throws Exception {
        assertRefused(successor().with("-nomanifest", "true"), "not a bundle");
    }

    @Test
    void missingPackage() throws Exception {
        assertRefused(
                successor().with("Import-Package", "com.example.absent, *"),
                "imports com.example.absent, which no bundle exports");
    }

    @Test
    void wrongApiVersion() throws Exception {
        assertRefused(
                successor().with("Import-Package", "org.harrow.api.plugin;version=\"[99.0,100)\", *"),
                "needs org.harrow.api.plugin version 99.0.0 up to 100.0.0, but this Harrow has 1.");
    }

    @Test
    void newerJava() throws Exception {
        assertRefused(
                successor()
                        .with("-noee", "true")
                        .with("Require-Capability", "osgi.ee;filter:=\"(&(osgi.ee=JavaSE)(version=999))\""),
                "needs Java 999");
    }

    @Test
    void failingBundleActivator() throws Exception {
        PluginJar plugin =
                successor().with("Bundle-Activator", "mark.Activator").type("Activator", """
                import org.osgi.framework.*;
                public class Activator implements BundleActivator {
                    public void start(BundleContext context) { throw new IllegalStateException("no licence file"); }
                    public void stop(BundleContext context) {}
                }""");
        assertRefused(plugin, "activator failed: java.lang.IllegalStateException: no licence file");
    }

    @Test
    void failingComponentActivator() throws Exception {
        assertRefused(
                successor()
                        .processor(
                                REVIEW,
                                "",
                                "@Activate void activate() { throw new IllegalStateException(\"no key\"); }"),
                "mark.Service failed to activate: java.lang.IllegalStateException: no key");
    }

    @Test
    void failingStart() throws Exception {
        assertRefused(
                successor()
                        .processor(
                                REVIEW,
                                "",
                                "public void start(JobContext job) { throw new IllegalStateException(\"no database\"); }"),
                "no database");
    }

    @Test
    void missingService() throws Exception {
        assertRefused(
                successor().processor(REVIEW, "", "@Reference java.sql.Clob clob;"), "needs a java.sql.Clob service");
    }

    @Test
    void badDefaultOfASetting() throws Exception {
        String setting =
                "static final Setting<Long> LIMIT = Setting.of(\"mark.limit\", SettingType.COUNT, \"many\", \"A limit.\");";
        assertRefused(successor().processor(REVIEW, "", setting), "mark.limit");
    }

    @Test
    void settingThatFailsItsCheck() throws Exception {
        String check = """
                public java.util.List<String> check(Settings settings, java.nio.file.Path job) {
                    return java.util.List.of("mark.table: there is no such table");
                }""";
        assertRefused(successor().processor(REVIEW, "", check), "mark.table: there is no such table");
    }

    @Test
    void orderingCycle() throws Exception {
        assertRefused(successor().processor(REVIEW + ", before = \"anchor\", after = \"anchor\"", "", ""), "cycle");
    }

    @Test
    void forgottenComponent() throws Exception {
        String type = """
                public class Service implements Processor {
                    public Verdict process(Visit visit) { return Verdict.PROCEED; }
                }""";
        assertRefused(successor().type("Service", type), "annotate its class with @Component");
    }

    @Test
    void componentUnderItsOwnClass() throws Exception {
        String type = """
                @Component(service = Service.class, scope = ServiceScope.PROTOTYPE)
                @Extension(name = "mark", stage = Stage.REVIEW)
                public class Service {}""";
        assertRefused(successor().type("Service", type), "is not offered as a Processor");
    }

    @Test
    void forgottenStage() throws Exception {
        assertRefused(successor().processor("required = false", "", ""), "needs a stage");
    }

    private static PluginJar successor() {
        return PluginJar.marker("mark", "2.0.0");
    }

    private static void assertRefused(PluginJar plugin, String explanation) throws Exception {
        assertRefused(plugin.build(folder), explanation);
    }

    private static void assertRefused(byte[] jar, String explanation) throws Exception {
        assertThat(crawl.drop("mark.jar", jar)).contains("refused", explanation, "version 1.0.0 keeps running");
        crawl.awaitWholePage();
    }
}
