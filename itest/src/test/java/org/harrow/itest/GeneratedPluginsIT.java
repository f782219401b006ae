package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of generated project, built by Maven outside the source tree, joins a crawl, is updated, and leaves. */
@Order(0)
class GeneratedPluginsIT {
    /** What the second version of each kind changes in its source. */
    private static final List<Edit> EDITS = List.of(
            new Edit("extractor", "NextPageExtractor", "data-next-page", "data-more"),
            new Edit("processor", "HeaderRecorder", "\"none\"", "\"absent\""),
            new Edit("rule", "PathRule", "/logout", "/logout|/print"),
            new Edit("seeds", "ListedSeeds", "no such file", "it is missing"));

    /** Each kind's jar as it was generated. Its project then holds the second version. */
    private static final Map<String, byte[]> FIRST = new HashMap<>();

    @TempDir
    static Path workspace;

    @TempDir
    Path folder;

    private record Edit(String kind, String type, String from, String to) {}

    /** The projects are independent. One list of modules only saves starting Maven for each. */
    @BeforeAll
    static void buildTwoVersionsOfEach() throws IOException {
        StringBuilder modules = new StringBuilder();
        for (Edit edit : EDITS) {
            Path project = workspace.relativize(project(edit.kind()));
            HarrowProcess.warm(workspace)
                    .run("plugin", "new", edit.kind(), project)
                    .expectExit(0);
            modules.append("<module>").append(project).append("</module>");
        }
        Files.writeString(workspace.resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>org.example</groupId><artifactId>all</artifactId><version>1</version>
                  <packaging>pom</packaging>
                  <modules>%s</modules>
                </project>
                """.formatted(modules));
        build(workspace, "-DfailIfNoTests");
        for (Edit edit : EDITS) {
            Path project = project(edit.kind());
            assertThat(project.resolve("target/surefire-reports")).isNotEmptyDirectory();
            FIRST.put(edit.kind(), jarOf(project));
            Path source = project.resolve("src/main/java/org/example/plugin/" + edit.type() + ".java");
            Files.writeString(source, Files.readString(source).replace(edit.from(), edit.to()));
        }
        build(workspace, "-DskipTests");
    }

    @Test
    void extractor() throws IOException {
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "<p data-next-page=/next#><p data-more=/more#>")) {
            Phases pages = deployUpdateRemove(crawl, "extractor");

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
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "")) {
            Phases pages = deployUpdateRemove(crawl, "processor");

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
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "<a href=/logout/#>out</a> <a href=/print/#>print</a>")) {
            int before = crawl.awaitWholePage();
            assertThat(crawl.drop("mine.jar", FIRST.get("rule"))).contains("deployed");
            int underFirst = crawl.awaitWholePage();
            assertThat(crawl.drop("mine.jar", jarOf(project("rule")))).contains("updated");
            int underSecond = crawl.awaitWholePage();

            // A rule's departure must not widen the scope: the job holds until the operator lets the rule go.
            assertThat(crawl.remove("mine.jar")).contains("removed");
            crawl.harrow().await("the job holding", () -> status().contains("my-rule"));
            int requests = crawl.site().requests().size();
            HarrowProcess.warm(folder)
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
        try (Site other = Site.plain("127.0.0.2").page("/", "/linked").page("/linked");
                LiveCrawl crawl = LiveCrawl.warm(folder, "")) {
            Path list = Files.writeString(folder.resolve("job/more-seeds.txt"), other.url("/"));
            assertThat(crawl.drop("mine.jar", FIRST.get("seeds"))).contains("deployed");
            crawl.harrow().await("the new seed's link", () -> other.requested().contains("/linked"));

            Files.writeString(list, other.url("/announced-again"));
            assertThat(crawl.drop("mine.jar", jarOf(project("seeds")))).contains("updated");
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
        build(project, "-Dharrow.home=" + HarrowProcess.distribution());
        try (JarFile jar = new JarFile(project.resolve("target/word-count.jar").toFile())) {
            assertThat(jar.getManifest().getMainAttributes().getValue("Import-Package"))
                    .doesNotContain("jsoup");
            String embedded = jar.getManifest().getMainAttributes().getValue("Bundle-ClassPath");
            assertThat(embedded)
                    .contains("jsoup-")
                    .doesNotContain(Distributions.bundle("jsoup").getFileName().toString());
        }
        try (LiveCrawl crawl = LiveCrawl.warm(folder, "<p>three more words</p>")) {
            assertThat(crawl.drop("word-count.jar", jarOf(project))).contains("deployed");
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
                HarrowProcess.warm(folder).run("plugin", "new", "rule", "mine").expectExit(2);

        assertThat(refused.console()).contains("is not empty");
        assertThat(mine).hasContent("my own");
    }

    /** One page from each part of a plug-in's life. */
    private record Phases(int before, int first, int second, int after) {}

    private static Phases deployUpdateRemove(LiveCrawl crawl, String kind) throws IOException {
        int before = crawl.awaitWholePage();
        assertThat(crawl.drop("mine.jar", FIRST.get(kind))).contains("deployed");
        int underFirst = crawl.awaitWholePage();
        assertThat(crawl.dropSlowly("mine.jar", jarOf(project(kind)))).contains("updated");
        int underSecond = crawl.awaitWholePage();
        assertThat(crawl.remove("mine.jar")).contains("removed");
        return new Phases(before, underFirst, underSecond, crawl.awaitWholePage());
    }

    private String status() throws IOException {
        return HarrowProcess.warm(folder)
                .run("shell", "--out", "job", "-c", "status")
                .out();
    }

    private static Path project(String kind) {
        return workspace.resolve("my projects/my-" + kind);
    }

    private static void build(Path project, String option) throws IOException {
        HarrowProcess maven = HarrowProcess.in(project)
                .script(Path.of(System.getProperty("maven.home"), "bin", "mvn"))
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .run("-B", "package", option)
                .expectExit(0);
        assertThat(maven.out()).contains("BUILD SUCCESS");
    }

    private static byte[] jarOf(Path project) throws IOException {
        return Files.readAllBytes(project.resolve("target/" + project.getFileName() + ".jar"));
    }
}
