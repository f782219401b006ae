package org.harrow.itest.heritrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.heritrix.StockJob.CXML;
import static org.harrow.itest.heritrix.StockJob.NO_DELAY;
import static org.harrow.itest.heritrix.StockJob.stock;
import static org.harrow.itest.heritrix.StockJob.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Site;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netarchivesuite.heritrix3wrapper.Heritrix3Wrapper;
import org.netarchivesuite.heritrix3wrapper.JobResult;
import org.netarchivesuite.heritrix3wrapper.StreamResult;
import org.netarchivesuite.heritrix3wrapper.jaxb.Job;

/** The /engine protocol, through clients that were written for Heritrix. */
class EngineIT {
    private static final String PASSWORD = "correct-horse";

    @TempDir
    static Path home;

    private static HarrowProcess server;
    private static int port;

    @BeforeAll
    static void serve() throws IOException {
        server = HarrowProcess.warm(home).start("serve", "--tls", "--port", "0", "--auth", "admin:" + PASSWORD);
        server.awaitConsole("Serving the jobs in");
        Matcher address = Pattern.compile("https://[^/:]+:(\\d+)").matcher(server.console());
        assertThat(address.find()).isTrue();
        port = Integer.parseInt(address.group(1));
    }

    @AfterAll
    static void stop() {
        server.stop();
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
            Job running = client.job("wrapped").job;
            assertThat(running.rateReport.currentDocsPerSecond).isPositive();
            assertThat(running.rateReport.currentKiBPerSec).isNotNull();
            assertThat(running.loadReport.deepestQueueDepth).isNotNull();
            assertThat(running.frontierReport)
                    .extracting("totalQueues", "inProcessQueues", "activeQueues", "snoozedQueues", "exhaustedQueues")
                    .containsExactly(1, 1, 1, 0, 0);
            client.pauseJob("wrapped");
            held.open();
            awaitState(client, "PAUSED");
            assertThat(client.checkpointJob("wrapped").job.checkpointFiles).hasSize(1);
            client.terminateJob("wrapped");
            JobResult ended = awaitState(client, "FINISHED");
            assertThat(ended.job.crawlExitStatus).isEqualTo("ABORTED");
            assertThat(ended.job.uriTotalsReport.downloadedUriCount).isGreaterThanOrEqualTo(3);
            assertThat(ended.job.loadReport.congestionRatio)
                    .as("from the last row of progress")
                    .isPositive();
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
                act("curled", action);
            }
            awaitEnd("curled");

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
    void aLaunchFromACheckpointFetchesWhatWasLeftThen() throws Exception {
        try (Site site = Site.plain().page("/", "/held", "/later").page("/held").page("/later")) {
            Gate held = site.gate("/held");
            write(home.resolve("jobs/saved/" + CXML), stock(site.url("/"), NO_DELAY));
            act("saved", "launch");
            act("saved", "unpause");
            held.awaitRequest(server);
            act("saved", "checkpoint");
            held.open();
            awaitEnd("saved");
            String checkpoint = curl("/job/saved").replaceFirst("(?s).*<checkpointFiles><value>([^<]+).*", "$1");
            act("saved", "teardown");
            act("saved", "build");

            assertThat(curl("/job/saved", "-i", "-d", "action=launch&checkpoint=cp99999-absent"))
                    .contains("Harrow-Refusal");
            act("saved", "launch&checkpoint=" + checkpoint);
            act("saved", "unpause");
            awaitEnd("saved");

            assertThat(site.requested())
                    .containsOnlyOnce("/")
                    .filteredOn("/later"::equals)
                    .hasSize(2);
            assertThat(Archive.of(home.resolve("jobs/saved")).capturedUrls())
                    .contains(site.url("/held"), site.url("/later"))
                    .doesNotContain(site.url("/"));
        }
    }

    @Test
    void aClientThatKnowsNoQopIsAdmitted() throws Exception {
        String nonce = send("", List.of("-i")).replaceFirst("(?s).*nonce=\"(\\w+).*", "$1");

        assertThat(send("", answerWithoutQop(nonce, PASSWORD)))
                .contains("<engine>")
                .endsWith("200");
        assertThat(send("", answerWithoutQop(nonce, PASSWORD)))
                .as("it has no counter")
                .endsWith("200");
        assertThat(send("/jobsdir/", answerWithoutQop(nonce, PASSWORD))).endsWith("401");
        assertThat(send("", answerWithoutQop(nonce, "wrong"))).endsWith("401");
        assertThat(send("", answerWithoutQop("0".repeat(32), PASSWORD))).endsWith("401");
    }

    @Test
    void aPasswordIsMaskedAndOutlastsAnEdit() throws Exception {
        String stored = stock(
                "example.org",
                "fetchHttp.httpProxyHost=127.0.0.1\nfetchHttp.httpProxyPort=3128\n"
                        + "fetchHttp.httpProxyUser=me\nfetchHttp.httpProxyPassword=hush-proxy");
        Path onDisk = write(home.resolve("jobs/secret/" + CXML), stored);
        String file = "/job/secret/jobdir/" + CXML;

        String shown = curl(file).replaceFirst("200$", "");
        assertThat(shown).contains("httpProxyPassword=********").doesNotContain("hush");
        assertThat(put(file, shown.replace("metadata.jobName=basic", "metadata.jobName=edited")))
                .endsWith("200");

        assertThat(List.of(
                        put(file, shown.replace("Port=3128", "Port=3129")),
                        put(file, shown.replace("Password=********", "Password=hush-proxy")),
                        put(file, shown.replace("Password=********", "Password=guess")),
                        put("/job/secret/jobdir/another.cxml", shown)))
                .allSatisfy(answer -> assertThat(answer).endsWith("403").doesNotContain("hush"));
        assertThat(onDisk)
                .content()
                .contains("jobName=edited")
                .isEqualTo(stored.replace("jobName=basic", "jobName=edited"));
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
        assertThat(curl("/job/bounded", "-d", "copyTo=copied")).endsWith("303");

        assertThat(List.of(
                        curl("/anypath" + outside),
                        curl(files + "linked-seeds.txt"),
                        curl(files + "cookies.txt"),
                        curl(files + "old.cxml"),
                        curl("/job/faulty/jobdir/seed-cookies.txt"),
                        curl("", "-d", "action=add&addpath=" + outside.getParent()),
                        curl("", "-d", "action=create&createpath=../made"),
                        curl("/job/copied/jobdir/linked-seeds.txt"),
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

    private static void act(String job, String action) throws Exception {
        assertThat(curl("/job/" + job, "-i", "-d", "action=" + action))
                .doesNotContain("Harrow-Refusal")
                .endsWith("303");
    }

    private static void awaitEnd(String job) {
        server.await(
                "the end",
                () -> curl("/job/" + job, "-H", "Accept: application/json")
                        .contains("\"crawlExitStatus\":\"FINISHED\""));
    }

    /** RFC 2069's answer for a GET of /engine. */
    private static List<String> answerWithoutQop(String nonce, String password) throws Exception {
        String realm = "Authentication Required";
        String response = md5(md5("admin:" + realm + ":" + password) + ":" + nonce + ":" + md5("GET:/engine"));
        return List.of(
                "-H",
                "Authorization: Digest username=\"admin\", realm=\"%s\", nonce=\"%s\", uri=\"/engine\", response=\"%s\""
                        .formatted(realm, nonce, response));
    }

    private static String md5(String text) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
    }

    private static String put(String path, String text) throws Exception {
        return curl(
                path,
                "-T",
                write(Files.createTempFile(home, "upload", ""), text).toString());
    }

    private static String curl(String path, String... options) throws Exception {
        return send(
                path,
                Stream.concat(Stream.of("--digest", "-u", "admin:" + PASSWORD), Stream.of(options))
                        .toList());
    }

    /** The body, followed by the status. */
    private static String send(String path, List<String> options) throws Exception {
        List<String> command = new ArrayList<>(List.of("curl", "-sSk"));
        command.addAll(List.of("--noproxy", "*", "--max-time", "120", "-w", "%{http_code}"));
        command.addAll(options);
        command.add("https://localhost:" + port + "/engine" + path);
        Process curl = new ProcessBuilder(command).redirectErrorStream(true).start();
        String answer = new String(curl.getInputStream().readAllBytes(), UTF_8);
        assertThat(curl.waitFor()).as(answer).isZero();
        return answer;
    }
}
