package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Jar;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotDeployIT {
    @TempDir
    Path folder;

    @Test
    void processorsJoinAllThreeChains() throws Exception {
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "<a href=/unwanted/#>no</a>")) {
            crawl.drop(
                    "candidate.jar",
                    new PluginJar("candidate", "1.0.0")
                            .processor("stage = Stage.PREPARE", """
                    if (visit.url().path().startsWith("/unwanted/")) { return visit.miss(-5000, "unwanted"); }""", "")
                            .build(folder));
            crawl.drop(
                    "fetch.jar",
                    new PluginJar("in-fetch", "1.0.0")
                            .processor("stage = Stage.EXTRACT", "visit.annotate(\"in-fetch\");", "")
                            .build(folder));
            crawl.drop(
                    "disposition.jar",
                    PluginJar.marker("in-disposition", "1.0.0").build(folder));
            int page = crawl.awaitWholePage();

            assertThat(crawl.finish().jobLog()).contains("candidate", "in-fetch", "in-disposition");
            assertThat(crawl.annotationsOf(page)).containsExactly("in-fetch", "in-disposition:1.0.0");
            assertThat(crawl.site().requested()).contains("/unwanted/0").doesNotContain("/unwanted/" + page);
        }
    }

    @Test
    void harrowsOwnBundlesAreReplacedBySlowCopiesWithoutAGap() throws Exception {
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "<a href=/excluded/#>no</a>", "--exclude", "/excluded/")) {
            List<String> bundles =
                    List.of("processors.extract", "rules.standard", "processors.write", "processors.fetch");
            for (String bundle : bundles) {
                String file = bundle + ".jar";
                assertThat(crawl.drop(file, reissued(bundle, "90.0.0"))).contains("deployed");
                assertThat(crawl.dropSlowly(file, reissued(bundle, "91.0.0"))).contains("updated");
                crawl.awaitWholePage();
                assertThat(crawl.remove(file)).contains("removed");
                crawl.awaitWholePage();
            }

            String jobLog = crawl.finish().jobLog();
            bundles.forEach(bundle -> assertThat(jobLog).contains(bundle + " 90.0.0", bundle + " 91.0.0"));
            assertThat(crawl.site().requested()).noneMatch(path -> path.startsWith("/excluded/"));
        }
    }

    @Test
    void aPluginWaitsForItsLibraryAndFollowsItsUpdates() throws Exception {
        Path library = Files.write(folder.resolve("library.jar"), library("1.0.0"));
        byte[] user = new PluginJar("user", "1.0.0")
                .against(library)
                .processor("stage = Stage.REVIEW", "visit.annotate(library.Library.version());", "")
                .build(folder);
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "")) {
            assertThat(crawl.drop("user.jar", user)).contains("refused", "imports library");
            crawl.drop("library.jar", library("1.0.0"));
            assertThat(crawl.awaitRemark("user.jar", 1)).contains("deployed");
            int first = crawl.awaitWholePage();
            crawl.drop("library.jar", library("1.0.1"));
            assertThat(crawl.awaitRemark("user.jar", 2)).contains("updated");
            int second = crawl.awaitWholePage();

            crawl.finish();
            assertThat(crawl.annotationsOf(first)).containsExactly("1.0.0");
            assertThat(crawl.annotationsOf(second)).containsExactly("1.0.1");
            for (int page = first; page < second; page++) {
                assertThat(crawl.annotationsOf(page)).hasSize(1);
            }
        }
    }

    @Test
    void aMendedVersionReplacesOneThatWasTakenOut() throws Exception {
        byte[] faulty = new PluginJar("mark", "1.0.0")
                .processor("stage = Stage.REVIEW", "Integer.parseInt(\"x\");", "")
                .build(folder);
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "")) {
            crawl.drop("mark.jar", faulty);
            crawl.harrow().awaitConsole("taken out");
            assertThat(crawl.drop("mark.jar", PluginJar.marker("mark", "1.0.0").build(folder)))
                    .contains("updated");
            int page = crawl.awaitWholePage();

            crawl.finish();
            assertThat(crawl.annotationsOf(page)).containsExactly("mark:1.0.0");
        }
    }

    @Test
    void classLoadersOfDepartedPluginsAreCollected() throws Exception {
        byte[] plugin = PluginJar.configurable("cycled").build(folder);
        Files.write(Files.createDirectory(folder.resolve("plugins")).resolve("cycled.jar"), plugin);
        try (LiveCrawl crawl = new LiveCrawl(folder, "", "--set", "cycled.word=seen")) {
            crawl.remove("cycled.jar");
            long before = HeapCensus.of(crawl.harrow(), folder).bundleClassLoaders();
            int page = 0;
            for (int cycle = 0; cycle < 4; cycle++) {
                assertThat(crawl.drop("cycled.jar", plugin)).contains("deployed");
                crawl.awaitWholePage();
                assertThat(crawl.drop("cycled.jar", plugin)).contains("updated");
                page = crawl.awaitWholePage();
                crawl.remove("cycled.jar");
            }

            crawl.harrow()
                    .await(
                            "the collection of class loaders",
                            () -> HeapCensus.of(crawl.harrow(), folder).bundleClassLoaders() <= before);
            crawl.finish();
            assertThat(crawl.annotationsOf(page)).containsExactly("seen");
        }
    }

    private byte[] library(String version) throws Exception {
        return new PluginJar("library", version)
                .with("Export-Package", "library")
                .type(
                        "Library",
                        "public class Library { public static String version() { return \"" + version + "\"; } }")
                .build(folder);
    }

    private static byte[] reissued(String bundle, String version) throws Exception {
        try (Jar jar = new Jar(Distributions.bundle(bundle).toFile())) {
            jar.getManifest().getMainAttributes().putValue("Bundle-Version", version);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            jar.write(bytes);
            return bytes.toByteArray();
        }
    }
}
