package org.harrow.itest.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the manual's examples as they are written, with a loopback site in the place of example.org. Those that need more
 * than Harrow have tests of their own: a browser, Kafka, PostgreSQL, Maven, systemd or a Heritrix job.
 */
@Order(0)
class DocsIT {
    private static final Pattern NEEDS_MORE = Pattern.compile("^(mvn|sudo) |jdbc:postgresql", Pattern.MULTILINE);
    private static final Pattern FUNCTION = Pattern.compile("\\w+\\(\\) \\{.*");

    /** A call of Harrow to which the shell adds nothing but the splitting into words. */
    private static final Pattern PLAIN_CALL = Pattern.compile("(?:\\./)?harrow (?!serve)([^|<>&;$`]*)");

    @TempDir
    Path folder;

    private Site site;

    @BeforeEach
    void startSite() throws IOException {
        site = Site.plain()
                .page("/", "/docs/", "/news/1.html")
                .page("/docs/", "/docs/old.html")
                .otherwise(Reply.html("<title>Harbour</title>The harbour's opening hours"));
    }

    @AfterEach
    void stopSite() {
        site.close();
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String link : page.links()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2 && !new Page(target).anchors().contains(parts[1]))) {
                    broken.add(page.file() + ": " + link);
                }
            }
        }
        assertThat(Page.named("README.md").links()).contains("docs/jobs.md");
        assertThat(broken).isEmpty();
    }

    @Test
    void everyJobFileBuilds() throws IOException, SQLException {
        List<String> builds = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String yaml : page.blocks("yaml")) {
                if (!NEEDS_MORE.matcher(yaml).find()) {
                    String name = page.file().getFileName().toString().replace(".md", "-" + builds.size());
                    writeJob(folder.resolve("jobs/" + name), onLoopback(yaml));
                    builds.add("build " + name + "; teardown " + name);
                }
            }
        }
        assertThat(builds).hasSizeGreaterThan(10);
        try (HarrowProcess _ = serve()) {
            HarrowProcess.warm(folder)
                    .run("shell", "-c", String.join("; ", builds))
                    .expectExit(0);
        }
    }

    /** Some pages speak of a container that is running. Only the README's calls all get a process of their own. */
    @ParameterizedTest
    @CsvSource({
        "README.md, false",
        "docs/command-line.md, false",
        "docs/archives.md, false",
        "docs/search.md, false",
        "docs/console.md, true",
        "docs/container.md, true",
        "docs/tasks.md, true"
    })
    void everyCommandSucceeds(String name, boolean needsContainer) throws IOException {
        List<String> lines = Page.named(name).blocks("sh").stream()
                .flatMap(block -> block.replace("\\\n", "").lines())
                .filter(line -> !line.isBlank() && !NEEDS_MORE.matcher(line).find())
                .map(this::onLoopback)
                .toList();
        assertThat(lines).isNotEmpty();
        Files.createSymbolicLink(
                folder.resolve("harrow"), HarrowProcess.distribution().resolve("bin/harrow"));
        if (needsContainer) {
            // The examples act on a crawl that is still running.
            site.page(
                    "/docs/",
                    IntStream.range(0, 500).mapToObj(page -> "page-" + page).toArray(String[]::new));
        }
        try (HarrowProcess container = needsContainer ? serve() : null) {
            // Without -f, curl succeeds whatever the answer is.
            StringBuilder functions = new StringBuilder("curl() { command curl -f \"$@\"; }\n");
            for (String written : lines) {
                String line =
                        container == null ? written : written.replace("http://127.0.0.1:8080", consoleOf(container));
                Matcher call = PLAIN_CALL.matcher(line);
                if (FUNCTION.matcher(line).matches()) {
                    functions.append(line).append('\n');
                } else if (call.matches() && !name.equals("README.md")) {
                    runWarm(call.group(1));
                } else {
                    run(functions.toString(), line);
                }
            }
        }
    }

    private void runWarm(String arguments) throws IOException {
        String words = harrow().script(Path.of("bash"))
                .run("-c", "printf '%s\\0' " + arguments)
                .expectExit(0)
                .out();
        HarrowProcess done = HarrowProcess.warm(folder).run((Object[]) words.split("\0"));
        assertThat(done.awaitExit()).as("%s%n%s", arguments, done.console()).isZero();
    }

    private void run(String functions, String line) throws IOException {
        HarrowProcess.Builder bash = harrow().script(Path.of("bash"));
        if (line.contains("harrow serve")) {
            try (HarrowProcess served =
                    bash.start("-c", "exec " + line.replace("harrow serve", "harrow serve --port 0"))) {
                served.awaitConsole("Serving the jobs in");
            }
        } else {
            HarrowProcess done = bash.run("-c", functions + line);
            assumeTrue(System.getenv("CI") != null || !done.err().contains("curl: command not found"), "needs curl");
            assertThat(done.awaitExit()).as("%s%n%s", line, done.console()).isZero();
        }
    }

    private HarrowProcess.Builder harrow() {
        return HarrowProcess.in(folder)
                .env("HOME", folder.toString())
                .env("PATH", folder + ":" + System.getenv("PATH"))
                .env("STAFF_PASSWORD", "one")
                .env("API_KEY", "two")
                .env("PROXY_PASSWORD", "three");
    }

    private HarrowProcess serve() throws IOException {
        HarrowProcess container = harrow().start("serve", "--port", 0);
        container.awaitConsole("Serving the jobs in");
        return container;
    }

    private static String consoleOf(HarrowProcess container) {
        return container.out().replaceFirst("(?s).*console is at (\\S+)/ .*", "$1");
    }

    private String onLoopback(String example) {
        return example.replaceAll("https?://[a-z.]*example\\.(org|net)", site.url(""))
                .replace("crawls/example.org", "crawls/127.0.0.1")
                .replace("proxy.example.org", "127.0.0.1");
    }

    /** With every file that an example names. */
    private void writeJob(Path job, String yaml) throws IOException, SQLException {
        Files.createDirectories(job);
        String seeds = yaml.matches("(?s)(.*\\n)?seeds:.*") ? "" : "seeds: {urls: [" + site.url("/") + "]}\n";
        Files.writeString(job.resolve("job.yaml"), seeds + yaml);
        Files.writeString(job.resolve("seeds.txt"), site.url("/"));
        Files.writeString(job.resolve("club-password.txt"), "four");
        Files.writeString(job.resolve("cookies.txt"), "# Netscape HTTP Cookie File\n");
        Files.writeString(
                Files.createDirectories(job.resolveSibling("other/latest/indexes"))
                        .resolve("index.cdxj"),
                "");
        gzip(job.resolve("partners.csv.gz"), "url\n" + site.url("/docs/"));
        gzip(job.resolveSibling("heritrix-2025.cdx.gz"), " CDX N b a m s k r M S V g\n");
        try (Connection sites = DriverManager.getConnection("jdbc:sqlite:" + job.resolve("sites.db"));
                Statement sql = sites.createStatement()) {
            sql.execute("create table sites (url text, site_id int)");
        }
    }

    private static void gzip(Path file, String text) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
    }
}
