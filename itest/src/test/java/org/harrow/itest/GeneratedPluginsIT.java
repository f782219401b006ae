package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of generated project, built by Maven outside the source tree, joins a crawl, is updated, and leaves. */
class GeneratedPluginsIT {
    @TempDir
    Path folder;

    @Test
    void extractor() throws IOException {
        Path project = generate("extractor");
        byte[] first = build(project);
        byte[] second = rebuild(project, "NextPageExtractor", "data-next-page", "data-more");
        try (LiveCrawl crawl = new LiveCrawl(folder, "<p data-next-page=/next#><p data-more=/more#>")) {
            Phases pages = deployUpdateRemove(crawl, first, second);

            Archive archive = crawl.finish();
            assertThat(archive.capturedUrls())
                    .contains(
                            crawl.site().url("/next" + pages.first()),
                            crawl.site().url("/more" + pages.second()));
            assertThat(crawl.site().requested())
                    .doesNotContain("/next" + pages.before(), "/more" + pages.first(), "/next" + pages.second())
                    .doesNotContain("/next" + pages.after(), "/more" + pages.after());
            assertThat(archive.jobLog().lines().filter(line -> line.contains("my-extractor")))
                    .hasSizeGreaterThanOrEqualTo(3);
        }
    }

    @Test
    void processor() throws IOException {
        Path project = generate("processor");
        byte[] first = build(project);
        byte[] second = rebuild(project, "HeaderRecorder", "\"none\"", "\"absent\"");
        try (LiveCrawl crawl = new LiveCrawl(folder, "")) {
            Phases pages = deployUpdateRemove(crawl, first, second);

            crawl.finish();
            assertThat(crawl.annotationsOf(pages.before())).isEmpty();
            assertThat(crawl.annotationsOf(pages.first())).containsExactly("my-processor:none");
            assertThat(crawl.annotationsOf(pages.second())).containsExactly("my-processor:absent");
            assertThat(crawl.annotationsOf(pages.after())).isEmpty();
            for (int page = pages.first(); page < pages.second(); page++) {
                assertThat(crawl.annotationsOf(page))
                        .as("page %d, during the update", page)
                        .hasSize(1);
            }
        }
    }

    @Test
    void rule() throws IOException {
        Path project = generate("rule");
        byte[] first = build(project);
        byte[] second = rebuild(project, "PathRule", "/logout", "/logout|/print");
        try (LiveCrawl crawl = new LiveCrawl(folder, "<a href=/logout/#>out</a> <a href=/print/#>print</a>")) {
            int before = crawl.awaitWholePage();
            assertThat(crawl.drop("mine.jar", first)).contains("deployed");
            int underFirst = crawl.awaitWholePage();
            assertThat(crawl.drop("mine.jar", second)).contains("updated");
            int underSecond = crawl.awaitWholePage();

            // A rule's departure must not widen the scope: the job holds until the operator lets the rule go.
            assertThat(crawl.remove("mine.jar")).contains("removed");
            crawl.harrow().await("the job holding", () -> status().contains("my-rule"));
            int requests = crawl.site().requests().size();
            HarrowProcess.in(folder)
                    .run("shell", "--out", "job", "-c", "disable my-rule")
                    .expectExit(0);
            int after = crawl.awaitWholePage();

            crawl.finish();
            assertThat(crawl.site().requested())
                    .contains("/logout/" + before, "/print/" + underFirst, "/logout/" + after)
                    .doesNotContain("/print/" + underSecond);
            assertThat(crawl.site().requested().subList(0, requests))
                    .noneMatch(
                            path -> path.startsWith("/logout/") && Integer.parseInt(path.substring(8)) >= underFirst);
        }
    }

    @Test
    void seedModule() throws IOException {
        Path project = generate("seeds");
        byte[] first = build(project);
        byte[] second = rebuild(project, "ListedSeeds", "no such file", "it is missing");
        try (Site other = Site.plain("127.0.0.2").page("/", "/linked").page("/linked");
                LiveCrawl crawl = new LiveCrawl(folder, "")) {
            Path list = Files.writeString(folder.resolve("job/more-seeds.txt"), other.url("/"));
            assertThat(crawl.drop("mine.jar", first)).contains("deployed");
            crawl.harrow().await("the new seed's link", () -> other.requested().contains("/linked"));

            Files.writeString(list, other.url("/announced-again"));
            assertThat(crawl.drop("mine.jar", second)).contains("updated");
            crawl.awaitWholePage();
            assertThat(crawl.remove("mine.jar")).contains("removed");

            assertThat(crawl.finish().capturedUrls()).contains(other.url("/"), other.url("/linked"));
            assertThat(other.requested()).doesNotHaveDuplicates().doesNotContain("/announced-again");
        }
    }

    @Test
    void theExampleRunsOnAJsoupOfItsOwn() throws IOException {
        Path project = folder.resolve("word-count");
        Distributions.copy(HarrowProcess.distribution().resolve("examples/word-count"), project);
        byte[] plugin = build(project, "-Dharrow.home=" + HarrowProcess.distribution());
        try (JarFile jar = new JarFile(project.resolve("target/word-count.jar").toFile())) {
            assertThat(jar.getManifest().getMainAttributes().getValue("Import-Package"))
                    .doesNotContain("jsoup");
            String embedded = jar.getManifest().getMainAttributes().getValue("Bundle-ClassPath");
            assertThat(embedded)
                    .contains("jsoup-")
                    .doesNotContain(Distributions.bundle("jsoup").getFileName().toString());
        }
        try (LiveCrawl crawl = new LiveCrawl(folder, "<p>three more words</p>")) {
            assertThat(crawl.drop("word-count.jar", plugin)).contains("deployed");
            int page = crawl.awaitWholePage();

            crawl.finish();
            assertThat(crawl.annotationsOf(page)).containsExactly("words:4");
        }
    }

    @Test
    void theGeneratorLeavesAnOccupiedFolderAlone() throws IOException {
        Path mine =
                Files.writeString(Files.createDirectory(folder.resolve("mine")).resolve("pom.xml"), "my own");

        HarrowProcess refused =
                HarrowProcess.in(folder).run("plugin", "new", "rule", "mine").expectExit(2);

        assertThat(refused.console()).contains("is not empty");
        assertThat(mine).hasContent("my own");
    }

    /** One page from each part of a plug-in's life. */
    private record Phases(int before, int first, int second, int after) {}

    private static Phases deployUpdateRemove(LiveCrawl crawl, byte[] first, byte[] second) throws IOException {
        int before = crawl.awaitWholePage();
        assertThat(crawl.drop("mine.jar", first)).contains("deployed");
        int underFirst = crawl.awaitWholePage();
        assertThat(crawl.dropSlowly("mine.jar", second)).contains("updated");
        int underSecond = crawl.awaitWholePage();
        assertThat(crawl.remove("mine.jar")).contains("removed");
        return new Phases(before, underFirst, underSecond, crawl.awaitWholePage());
    }

    private String status() throws IOException {
        return HarrowProcess.in(folder)
                .run("shell", "--out", "job", "-c", "status")
                .out();
    }

    private Path generate(String kind) throws IOException {
        HarrowProcess.in(folder)
                .run("plugin", "new", kind, "my projects/my-" + kind)
                .expectExit(0);
        return folder.resolve("my projects/my-" + kind);
    }

    private static byte[] rebuild(Path project, String type, String from, String to) throws IOException {
        Path source = project.resolve("src/main/java/org/example/plugin/" + type + ".java");
        Files.writeString(source, Files.readString(source).replace(from, to));
        return build(project, "-DskipTests");
    }

    private static byte[] build(Path project) throws IOException {
        byte[] jar = build(project, "-DfailIfNoTests");
        assertThat(project.resolve("target/surefire-reports")).isNotEmptyDirectory();
        return jar;
    }

    private static byte[] build(Path project, String option) throws IOException {
        HarrowProcess maven = HarrowProcess.in(project)
                .script(Path.of(System.getProperty("maven.home"), "bin", "mvn"))
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .run("-B", "package", option)
                .expectExit(0);
        assertThat(maven.out()).contains("BUILD SUCCESS");
        return Files.readAllBytes(project.resolve("target/" + project.getFileName() + ".jar"));
    }
}
