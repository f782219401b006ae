package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netarchivesuite.heritrix3wrapper.Heritrix3Wrapper;
import org.netarchivesuite.heritrix3wrapper.JobResult;
import org.netarchivesuite.heritrix3wrapper.StreamResult;

/** Heritrix's stock job file, and two clients that were written for Heritrix. */
class HeritrixIT {
    private static final String PASSWORD = "correct-horse";
    private static final String CXML = "crawler-beans.cxml";
    private static final String NO_DELAY = "disposition.minDelayMs=0\ndisposition.maxDelayMs=0\n";

    private static final String SHEETS_AND_LOGINS = """
            <bean id="german" class="org.archive.spring.Sheet"><property name="map"><map>
              <entry key="fetchHttp.acceptHeaders"><list><value>Accept-Language: de</value></list></entry>
            </map></property></bean>
            <bean class="org.archive.crawler.spring.DecideRuledSheetAssociation">
              <property name="rules"><bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
                <property name="regex" value=".*/b"/>
              </bean></property>
              <property name="targetSheetNames"><list><value>german</value></list></property>
            </bean>
            <bean class="org.archive.crawler.spring.SurtPrefixesSheetAssociation">
              <property name="surtPrefixes"><list><value>http://(test,slow,</value></list></property>
              <property name="targetSheetNames"><list><value>veryPolite</value><value>smallBudget</value></list></property>
            </bean>
            <bean id="credentialStore" class="org.archive.modules.credential.CredentialStore">
              <property name="credentials"><map>
                <entry key="a"><bean class="org.archive.modules.credential.HttpAuthenticationCredential">
                  <property name="domain" value="SITE"/>
                  <property name="login" value="me"/>
                  <property name="password" value="pw"/>
                </bean></entry>
                <entry key="b"><bean class="org.archive.modules.credential.HtmlFormCredential">
                  <property name="domain" value="club.test:443"/>
                  <property name="loginUri" value="/login"/>
                  <property name="formItems"><map><entry key="user" value="me"/></map></property>
                </bean></entry>
              </map></property>
            </bean>
            </beans>""";

    @TempDir
    static Path home;

    private static HarrowProcess server;
    private static int port;

    @BeforeAll
    static void serve() throws IOException {
        server = HarrowProcess.in(home).start("serve", "--tls", "--port", "0", "--auth", "admin:" + PASSWORD);
        server.awaitConsole("Serving the jobs in");
        Matcher address = Pattern.compile("https://[^/:]+:(\\d+)").matcher(server.console());
        assertThat(address.find()).isTrue();
        port = Integer.parseInt(address.group(1));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theStockFileRunsBesideHeritrixsStateAndItsImportRunsAlike(@TempDir Path folder) throws IOException {
        try (Site site =
                Site.plain().page("/in/", "a", "/out").page("/in/b", "c").page("/in/c")) {
            site.route(
                    "/in/a",
                    exchange -> ("Basic bWU6cHc="
                                            .equals(exchange.getRequestHeaders().getFirst("Authorization"))
                                    ? Reply.html("<a href=b>b</a>")
                                    : Reply.status(401).withHeader("WWW-Authenticate", "Basic realm=\"in\""))
                            .handle(exchange));
            String more =
                    SHEETS_AND_LOGINS.replace("SITE", URI.create(site.url("/")).getAuthority());
            Path job = folder.resolve("job");
            write(
                    job.resolve(CXML),
                    stock(site.url("/in/"), NO_DELAY + "scope.rules[2].maxHops=2")
                            .replace("</beans>", more));
            write(job.resolve("job.yaml"), "not: read");
            List<String> left = List.of("state/00000000.jdb", "checkpoints/cp00001-20200101000000/valid", "scratch/x");
            for (String file : left) {
                write(job.resolve(file), "Heritrix's");
            }
            write(job.resolve("20200101000000/logs/crawl.log"), "Heritrix's");

            HarrowProcess.in(folder).run("crawl", "--out", "job").expectExit(0);

            List<String> captured = Archive.of(job).capturedUrls();
            assertThat(captured).contains(site.url("/in/b")).doesNotContain(site.url("/in/c"), site.url("/out"));
            assertThat(site.requests())
                    .filteredOn(request -> "de".equals(request.headers().getFirst("Accept-Language")))
                    .extracting(Site.Request::target)
                    .containsExactly("/in/b");
            assertThat(job.resolve("20200101000000/logs/crawl.log")).hasContent("Heritrix's");
            Matcher moved = Pattern.compile("moved to (\\S+)").matcher(Files.readString(job.resolve("job.log")));
            assertThat(moved.find()).isTrue();
            left.forEach(file ->
                    assertThat(job.resolve(moved.group(1)).resolve(file)).hasContent("Heritrix's"));

            Files.delete(job.resolve("job.yaml"));
            assertThat(HarrowProcess.in(folder)
                            .run("import", "job")
                            .expectExit(0)
                            .out())
                    .contains("extractorSwf");
            Files.delete(job.resolve(CXML));
            HarrowProcess.in(folder).run("crawl", "--out", "job", "--new").expectExit(0);
            assertThat(Archive.of(job).capturedUrls()).containsExactlyInAnyOrderElementsOf(captured);
        }
    }

    @Test
    void theWrapperDrivesAJobFromCreationToTeardown() throws IOException {
        Heritrix3Wrapper client = Heritrix3Wrapper.getInstance("localhost", port, null, null, "admin", PASSWORD);
        try (Site site = Site.plain().page("/", "/held").page("/held")) {
            Gate held = site.gate("/held");
            assertThat(client.createNewJob("wrapped").engine.jobs).anyMatch(job -> job.shortName.equals("wrapped"));
            write(Path.of(client.job("wrapped").job.primaryConfig), stock(site.url("/"), NO_DELAY));
            assertThat(client.addJobDirectory(home.resolve("jobs/wrapped").toString()).responseCode)
                    .isEqualTo(200);
            assertThat(client.rescanJobDirectory().engine.jobsDir).endsWith("jobs");

            assertThat(client.buildJobConfiguration("wrapped").job.statusDescription)
                    .isEqualTo("Ready");
            assertThat(client.launchJob("wrapped").job.lastLaunch).isPositive();
            awaitState(client, "PAUSED");
            assertThat(site.requested()).isEmpty();
            client.unpauseJob("wrapped");
            held.awaitRequest(server);
            client.pauseJob("wrapped");
            held.open();
            awaitState(client, "PAUSED");
            assertThat(client.checkpointJob("wrapped").job.checkpointFiles).hasSize(1);
            client.terminateJob("wrapped");
            JobResult ended = awaitState(client, "FINISHED");
            assertThat(ended.job.crawlExitStatus).isEqualTo("ABORTED");
            assertThat(ended.job.uriTotalsReport.downloadedUriCount).isGreaterThanOrEqualTo(3);
            assertThat(ended.job.crawlLogTail).anyMatch(line -> line.contains(site.url("/held")));

            try (StreamResult part = client.anypath(ended.job.crawlLogFilePath, 4L, 9L)) {
                assertThat(part.responseCode).isEqualTo(206);
                assertThat(part.in)
                        .hasContent(Files.readString(Path.of(ended.job.crawlLogFilePath))
                                .substring(4, 10));
            }
            assertThat(client.copyJob("wrapped", "model", true).job.isProfile).isTrue();
            assertThat(client.teardownJob("wrapped").job.statusDescription).isEqualTo("Unbuilt");
            assertThat(client.job("absent").responseCode).isEqualTo(404);
        }
    }

    @Test
    void curlUploadsAJobWithItsSeedsAndRunsIt() throws Exception {
        try (Site site = Site.plain().page("/", "/a").page("/a")) {
            assertThat(curl("", "-d", "action=create&createpath=curled")).endsWith("303");
            String file = "/job/curled/jobdir/" + CXML;
            String template = curl(file).replaceFirst("200$", "");
            assertThat(put(file, template.replace("YOUR_CONTACT_PAGE", "https://example.org/\n" + NO_DELAY)))
                    .endsWith("200");
            assertThat(put("/job/curled/jobdir/seeds.txt", site.url("/"))).endsWith("201");
            for (String action : List.of("build", "launch", "unpause")) {
                assertThat(curl("/job/curled", "-i", "-d", "action=" + action))
                        .doesNotContain("Harrow-Refusal")
                        .endsWith("303");
            }
            server.await(
                    "the end",
                    () -> curl("/job/curled", "-H", "Accept: application/json")
                            .contains("\"crawlExitStatus\":\"FINISHED\""));

            assertThat(site.requested()).contains("/a");
            assertThat(curl("/job/curled/report/SeedsReport", "-L")).contains("CRAWLED " + site.url("/"));
            assertThat(curl("/job/curled/jobdir/job.log", "-r", "99999-")).endsWith("416");
            assertThat(curl("/job/curled/jobdir/latest/logs/crawl.log", "-I"))
                    .contains("text/plain", "sandbox")
                    .endsWith("200");
            assertThat(curl("/job/curled", "-L", "-d", "action=teardown")).contains("<statusDescription>Unbuilt<");
        }
    }

    @Test
    void whatCannotBeTranslatedStopsTheBuildByName() throws Exception {
        assertThat(curl("", "-d", "action=create&createpath=odd")).endsWith("303");
        String file = "/job/odd/jobdir/" + CXML;
        assertThat(put(file, stock("example.org", "fetchHttp.maxFetchKBSec=50")))
                .endsWith("200");
        assertThat(curl(file)).endsWith("200");
        assertThat(curl("/job/odd", "-L", "-d", "action=build"))
                .contains("<statusDescription>Unbuilt<", "fetchHttp.maxFetchKBSec");
    }

    @Test
    void aWebUserStaysWithinBounds() throws Exception {
        Path outside = write(home.resolve("outside/seeds.txt"), "private");
        write(home.resolve("outside/job.yaml"), "");
        assertThat(curl("", "-d", "action=create&createpath=bounded")).endsWith("303");
        Path job = home.resolve("jobs/bounded");
        Files.createSymbolicLink(job.resolve("linked-seeds.txt"), outside);
        write(job.resolve("cookies.txt"), "private");
        write(job.resolve("old.cxml"), "<property name='password' value='private'/>");
        write(home.resolve("jobs/faulty/seed-cookies.txt"), "private");
        write(
                home.resolve("jobs/faulty/" + CXML),
                stock("example.org", "cookieStore.cookiesLoadFile=seed-cookies.txt\nabsent.x=1"));
        String files = "/job/bounded/jobdir/";
        String template = Files.readString(job.resolve(CXML));

        assertThat(List.of(
                        curl("/anypath" + outside),
                        curl(files + "linked-seeds.txt"),
                        curl(files + "cookies.txt"),
                        curl(files + "old.cxml"),
                        curl("/job/faulty/jobdir/seed-cookies.txt"),
                        curl("", "-d", "action=add&addpath=" + outside.getParent()),
                        curl("", "-d", "action=create&createpath=../made"),
                        curl("/job/bounded", "-d", "copyTo=leak"),
                        put(files + "linked-seeds.txt", "x"),
                        put(files + "state/format", "x"),
                        put(files + "job.yaml", "cookies.file: " + outside),
                        put(files + "20200101000000/overrides.yaml", "x"),
                        put(files + CXML, template.replace("\"seeds.txt", "\"" + outside)),
                        put(files + CXML, template.replace("\"seeds.txt", "\"linked-seeds.txt")),
                        put(files + CXML, stock("example.org", "acceptSurts.surtsSourceFile=" + outside)),
                        put(files + CXML, stock("example.org", "cookieStore.cookiesLoadFile=" + outside)),
                        put(files + "other.cxml", stock("example.org", "actionDirectory.actionDir=state"))))
                .allSatisfy(answer -> assertThat(answer).endsWith("403").doesNotContain("private"));
        assertThat(List.of(curl("/%2e%2e/api/jobs"), curl("//job"), curl(files + "..%2fjob.log")))
                .allSatisfy(answer -> assertThat(answer).endsWith("400"));
        assertThat(job.resolve(CXML)).hasContent(template);
        assertThat(outside).hasContent("private");
        assertThat(curl("/job/bounded/script", "-d", "script=1"))
                .contains("no scripts")
                .endsWith("501");
        assertThat(curl("", "-u", "admin:wrong")).endsWith("401");
    }

    private static JobResult awaitState(Heritrix3Wrapper client, String state) {
        server.await(state, () -> state.equals(client.job("wrapped").job.crawlControllerState));
        return client.job("wrapped");
    }

    private static String stock(String seed, String overrides) throws IOException {
        try (InputStream in =
                HeritrixIT.class.getResourceAsStream("/org/archive/crawler/restlet/profile-crawler-beans.cxml")) {
            return new String(in.readAllBytes(), UTF_8)
                    .replaceFirst("ENTER_AN_URL\\w+", "https://example.org/contact\n" + overrides)
                    .replace("http://example.example/example", seed);
        }
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static String put(String path, String text) throws Exception {
        return curl(
                path,
                "-T",
                write(Files.createTempFile(home, "upload", ""), text).toString());
    }

    /** The body, followed by the status. */
    private static String curl(String path, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of("curl", "-sSk", "--digest", "-u", "admin:" + PASSWORD));
        command.addAll(List.of("--noproxy", "*", "--max-time", "120", "-w", "%{http_code}"));
        command.addAll(List.of(options));
        command.add("https://localhost:" + port + "/engine" + path);
        Process curl = new ProcessBuilder(command).redirectErrorStream(true).start();
        String answer = new String(curl.getInputStream().readAllBytes(), UTF_8);
        assertThat(curl.waitFor()).as(answer).isZero();
        return answer;
    }
}
