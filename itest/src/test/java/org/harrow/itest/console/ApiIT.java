package org.harrow.itest.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.itest.Gate;
import org.harrow.itest.PluginJar;
import org.harrow.itest.Site;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API from a program's side, and what keeps a web user within bounds. */
class ApiIT {
    private static final String JOBS = "/api/v1/jobs";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final Map<String, String> NO_DELAY =
            Map.of("politeness.min-delay", "0", "politeness.max-delay", "0");

    @TempDir
    static Path folder;

    private static ServedConsole console;

    @BeforeAll
    static void serve() throws IOException {
        console = new ServedConsole(folder, "--auth", ServedConsole.AUTH);
    }

    @AfterAll
    static void stop() {
        console.close();
    }

    @Test
    void runsACrawlAsItsDescriptionSays() throws IOException {
        try (Site site = Site.plain()
                .page("/", "/a", "/gone", "http://elsewhere.invalid/")
                .page("/a", "/held")
                .page("/held")) {
            Gate gate = site.gate("/held");
            Description api = new Description(console);
            String job = JOBS + "/whole";
            api.call("POST", JOBS, Map.of("name", "whole", "seeds", List.of(site.url("/")), "settings", NO_DELAY));
            gate.awaitRequest(console.process);

            assertThat(api.get(job + "/commands/queues?limit=5").text()).contains("the fetch in flight");
            assertThat(api.get(job + "/seeds").text()).contains("\"captured\":true", "still crawling");
            console.process.await(
                    "the statuses are committed",
                    () -> api.get(job + "/statuses").text().contains("\"status\":200"));
            console.process.await(
                    "a rate is known", () -> api.get(job + "/rates").text().contains("urls-per-second"));
            assertThat(api.call("POST", job + "/commands/exclude", Map.of("regex", "x{9}", "preview", true))
                            .text())
                    .contains("\"would-drop\":0");
            gate.open();
            console.awaitState("whole", "FINISHED");

            assertThat(api.get(job).json()).containsEntry("pages", 3).containsEntry("ended", "exhausted");
            assertThat(api.get(job + "/seeds").text()).contains("\"pages\":3", "exhausted");
            assertThat(api.get(job + "/statuses").text()).contains("{\"status\":200,\"urls\":3}");
            assertThat(api.get(job + "/hosts").text()).contains("127.0.0.1");
            assertThat(api.get(job + "/log?status=4xx&text=GONE").text())
                    .contains("/gone")
                    .doesNotContain("/held", "robots.txt");
            assertThat(api.get(job + "/log?log=not-followed").text()).contains("elsewhere.invalid");
            assertThat(api.get(job + "/alerts").json()).containsEntry("alerts", List.of());
            assertThat(api.get(job + "/files").text()).contains(".warc.gz", "reports/quality.csv");
            assertThat(api.get(job + "/files/latest/logs/crawl.log").text()).contains(site.url("/held"));
            assertThat(api.get("/metrics").text())
                    .contains(
                            "harrow_pages_total{crawl=\"whole\"} 3\n",
                            "harrow_crawl_state{crawl=\"whole\",state=\"FINISHED\"} 1\n");

            String text = api.get(job + "/config").json().get("text") + "description: edited\n";
            assertThat(api.call("POST", job + "/config/check", Map.of("text", "\nscope: {type: all}"))
                            .text())
                    .contains("\"line\":2", "scope.type");
            api.call("PUT", job + "/config", Map.of("text", text));
            api.call("POST", job + "/commands/copy", Map.of("name", "template", "profile", true));
            assertThat(api.get("/api/v1/profiles").text()).contains("template");
            api.call(
                    "POST",
                    JOBS,
                    Map.of("name", "second", "profile", "template", "seeds", List.of(site.url("/a")), "launch", false));
            assertThat(folder.resolve("jobs/second/job.yaml")).content().contains("edited", site.url("/a"));

            api.call("POST", "/api/v1/commands/create", Map.of("name", "third", "url", site.url("/")));
            assertThat(api.get(JOBS).text()).contains("\"third\"");
            assertThat(api.get("/api/v1/commands").text()).contains("add-seeds").doesNotContain("\"verify\"");
            Stream.of("/health", "/api/v1/openapi.json", "/api/v1/commands/plugins")
                    .forEach(api::get);
            assertThat(api.untried()).isEmpty();
        }
    }

    @Test
    void explainsUrlsOfAFinishedJobWhichCanThenBeEditedAndContinued() throws IOException {
        String outside = "/out/" + "long-".repeat(400);
        String[] links = Stream.concat(IntStream.range(0, 2_500).mapToObj(n -> outside + n), Stream.of("a", "b"))
                .toArray(String[]::new);
        try (Site site = Site.plain().page("/in/", links).page("/in/a").page("/in/b")) {
            String yaml = "seeds.urls: ['%s']\npoliteness: {min-delay: 0, max-delay: 0}\nlimits.pages-per-seed: 2\n"
                    .formatted(site.url("/in/"));
            Path job = console.job("asked", yaml);
            String commands = JOBS + "/asked/commands/";
            UnaryOperator<String> why = target -> console.get(commands + "why?url=" + site.url(target))
                    .expect(200)
                    .text();
            console.call("POST", commands + "launch", Map.of()).expect(200);
            console.awaitState("asked", "FINISHED");
            console.call("POST", commands + "teardown", Map.of()).expect(200);

            assertThat(job.resolve("state/log-index-1/not-followed.jsonl")).isNotEmptyDirectory();
            assertThat(List.of(why.apply(outside + 0), why.apply(outside + 2_499)))
                    .allMatch(answer -> answer.contains("outside the scope"));
            assertThat(why.apply("/in/b")).contains("limits.pages-per-seed");
            assertThat(why.apply("/in/new")).contains("would be followed");

            Files.writeString(job.resolve("job.yaml"), yaml.replace("seed: 2", "seed: 3") + "scope.exclude: [new]");
            assertThat(why.apply("/in/new")).contains("would not be followed");
            console.call("POST", commands + "launch", Map.of()).expect(200);
            console.awaitState("asked", "FINISHED");
            assertThat(why.apply("/in/b")).contains("Captured.");
        }
    }

    @Test
    void givesAPluginsCommandsTheirPagesIfTheyOptIn() throws IOException {
        PluginJar jar = new PluginJar("extras", "1.0.0");
        Map<String, String> usages = Map.of(
                "Search",
                        "onJob(\"search\", \"\").with(Kind.REST, \"words\", \"\").with(Kind.OPTION, \"host\", \"\").onWeb(Web.READS)",
                "Local", "of(\"local\", \"\")");
        usages.forEach((type, usage) -> jar.type(type, """
                import java.util.List;
                import org.harrow.api.control.*;
                import org.harrow.api.control.Usage.*;
                @Component public class %s implements Command {
                    public Usage usage() { return Usage.%s; }
                    public Result run(Arguments given) {
                        return Result.of(new Result.Table("rows", List.of("url", "snippet", "key", "value"),
                                List.of(List.of("http://a.invalid/", "<b>" + given.all("words"), "a.key", "5s"))));
                    }
                }
                """.formatted(type, usage)));
        console.job("searched", "");
        Files.write(Files.createDirectories(folder.resolve("plugins")).resolve("extras.jar"), jar.build(folder));
        console.process.await(
                "the plug-in is listed", () -> console.get("/plugins").text().contains("extras.jar"));
        console.process.await(
                "it is active", () -> console.get("/plugins").text().contains(">Active<"));

        assertThat(console.get("/jobs/searched/search?words=rye").expect(200).text())
                .contains("id=\"hits\"", "&lt;b&gt;[rye]", "name=\"host\"");
        console.call("POST", "/api/v1/commands/local", Map.of()).expect(404);
    }

    @Test
    void needsThePasswordForAllButTheHealthCheck() {
        console.send("GET", "/health", "").expect(200);
        console.send("GET", "/metrics", "").expect(401);
        assertThat(console.send("GET", JOBS, "").expect(401).header("WWW-Authenticate"))
                .startsWith("Basic");
        assertThat(console.send("GET", "/new", "").expect(303).header("Location"))
                .isEqualTo("/sign-in?then=%2Fnew");
    }

    @Test
    void refusesOtherSitesOtherNamesAndLargeRequests() throws IOException {
        String password = ServedConsole.basic(ServedConsole.AUTH);
        console.send("POST", JOBS, "{}", "Authorization", password, "Origin", "http://127.0.0.1:1")
                .expect(403);
        console.send("POST", JOBS, "{}", "Authorization", password, "Origin", "null")
                .expect(403);
        console.send("GET", JOBS, "", "Authorization", password, "Sec-Fetch-Site", "cross-site")
                .expect(403);
        console.send("GET", JOBS, "", "Authorization", password, "Origin", console.url)
                .expect(200);
        console.get("/api/v1/commands/create?name=by-link").expect(405);
        assertThat(console.raw("GET /api/v1/jobs HTTP/1.1\r\nHost: rebound.invalid"))
                .endsWith("403");
        assertThat(console.raw("GET /api/v1/jobs HTTP/1.1\r\nHost: localhost")).endsWith("200");
        assertThat(console.raw("POST /api/v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000"))
                .endsWith("413");
    }

    @Test
    void takesAFormOnlyWithItsToken() {
        ServedConsole.Answer signedIn = console.send(
                "POST",
                "/sign-in",
                "user=curator&password=correct+horse&then=//elsewhere.invalid",
                "Content-Type",
                FORM);
        assertThat(signedIn.expect(303).header("Location")).isEqualTo("/");
        assertThat(signedIn.header("Set-Cookie")).contains("HttpOnly", "SameSite");
        String cookie = signedIn.header("Set-Cookie").replaceFirst(";.*", "");
        String token = console.send("GET", "/new", "", "Cookie", cookie)
                .text()
                .replaceFirst("(?s).*name=\"_csrf\" value=\"(\\w+)\".*", "$1");
        String form = "name=pasted&later=true&seeds="
                + IntStream.range(0, 10_000)
                        .mapToObj(i -> "http://site-" + i + ".invalid/%0D%0A")
                        .collect(Collectors.joining());

        console.send("POST", "/new", "name=pasted&_csrf=wrong", "Cookie", cookie, "Content-Type", FORM)
                .expect(403);
        console.send("POST", JOBS, "{}", "Cookie", cookie).expect(401);
        assertThat(folder.resolve("jobs/pasted")).doesNotExist();
        console.send("POST", "/new", form + "&_csrf=" + token, "Cookie", cookie, "Content-Type", FORM)
                .expect(303);
        assertThat(folder.resolve("jobs/pasted/job.yaml")).content().contains("site-9999.invalid");

        console.send("POST", "/sign-out", "_csrf=" + token, "Cookie", cookie, "Content-Type", FORM)
                .expect(303);
        console.send("GET", JOBS, "", "Cookie", cookie).expect(401);
    }

    @Test
    void refusesPrivilegedSettingsByEveryRoute() throws IOException {
        String yaml = "seeds.urls: [http://site.invalid/]\n";
        Path job = console.job("guarded", yaml);
        String path = JOBS + "/guarded";
        Map<String, String> attempts = Map.of(
                "seeds.file", "list.txt",
                "proxy.password", "env:HOME",
                "sheets", "[{name: s, set: {tls: {trust: list.txt}}}]");
        for (Map.Entry<String, String> attempt : attempts.entrySet()) {
            Map<String, String> set = Map.ofEntries(attempt);
            List<ServedConsole.Answer> answers = List.of(
                    console.call(
                                    "PUT",
                                    path + "/config",
                                    Map.of("text", yaml + attempt.getKey() + ": " + attempt.getValue()))
                            .expect(422),
                    console.call("POST", path + "/commands/build", Map.of("set", set))
                            .expect(403),
                    console.call("POST", path + "/commands/launch", Map.of("set", set))
                            .expect(403),
                    console.call(
                                    "POST",
                                    path + "/commands/set",
                                    Map.of("key", attempt.getKey(), "value", attempt.getValue()))
                            .expect(403),
                    console.call("POST", "/api/v1/commands/create", Map.of("name", "never", "set", set))
                            .expect(403),
                    console.call(
                                    "POST",
                                    JOBS,
                                    Map.of("name", "never", "seeds", List.of("site.invalid"), "settings", set))
                            .expect(400));
            assertThat(answers).allSatisfy(answer -> assertThat(answer.text()).contains("is privileged"));
        }
        console.call("POST", "/api/v1/commands/create", Map.of("name", "never", "seeds", "list.txt"))
                .expect(403);
        console.call("POST", path + "/commands/patch", Map.of("list", "list.txt"))
                .expect(403);
        console.call("POST", "/api/v1/commands/plugin", Map.of()).expect(404);
        console.call("POST", path + "/commands/copy", Map.of("name", "../never"))
                .expect(400);
        assertThat(job.resolve("job.yaml")).hasContent(yaml);
        assertThat(folder.resolve("jobs/never")).doesNotExist();
    }

    @Test
    void keepsSecretsThroughAnEditWithoutShowingThem() throws IOException {
        Path job = console.job("secret", """
                # The library's proxy
                # password: hunter2-before
                proxy: {url: "http://proxy.invalid:3128", user: harrow, password: hunter2}
                seeds.urls: ["http://reader:hunter2@site.invalid/"]
                """);
        Files.setPosixFilePermissions(job.resolve("job.yaml"), PosixFilePermissions.fromString("rw-------"));
        String config = JOBS + "/secret/config";
        String shown = console.get(config).json().get("text").toString();
        assertThat(shown
                        + console.get("/jobs/secret/config").text()
                        + console.get("/api/v1/commands/settings?job=secret").text())
                .doesNotContain("hunter2");

        console.call("PUT", config, Map.of("text", shown.replace("proxy.invalid", "other.invalid")))
                .expect(422);
        console.call("PUT", config, Map.of("text", shown.replace("site.invalid", "other.invalid")))
                .expect(422);
        console.call("PUT", config, Map.of("text", shown + "description: edited\n"))
                .expect(200);

        assertThat(job.resolve("job.yaml"))
                .content()
                .contains("# The library's proxy", "hunter2-before", "\"hunter2\"", "reader:hunter2@", "edited");
        assertThat(Files.getPosixFilePermissions(job.resolve("job.yaml"))).hasSize(2);
    }

    @Test
    void noCommandShowsAJobOutsideTheJobsFolder() throws IOException {
        Path outside = Files.createDirectories(folder.resolve("faraway"));
        Files.writeString(outside.resolve("job.yaml"), "description: private");
        Files.createSymbolicLink(folder.resolve("jobs/faraway"), outside);

        assertThat(console.get("/api/v1/commands/jobs").expect(200).text()).doesNotContain("faraway");
        console.get("/api/v1/commands/settings?job=faraway").expect(400);
    }

    @Test
    void servesOnlyALaunchsFilesAndNeverAsAPage() throws IOException {
        Path job = console.job("files", "");
        Path launch = Files.createDirectories(job.resolve("20260101000000"));
        Files.writeString(launch.resolve("page.html"), "<p>0123456789");
        Files.writeString(Files.createDirectories(job.resolve("state")).resolve("db"), "private");
        Files.writeString(job.resolve("password.txt"), "private");
        Files.createSymbolicLink(launch.resolve("link"), Files.writeString(folder.resolve("outside.txt"), "private"));
        Files.createSymbolicLink(launch.resolve("sibling"), job.resolve("password.txt"));
        String files = JOBS + "/files/files/";

        ServedConsole.Answer page = console.send(
                "GET",
                files + "20260101000000/page.html",
                "",
                "Authorization",
                ServedConsole.basic(ServedConsole.AUTH),
                "Range",
                "bytes=3-5");
        assertThat(page.expect(206).text()).isEqualTo("012");
        assertThat(page.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(page.header("Content-Disposition")).startsWith("attachment");
        assertThat(page.header("Content-Security-Policy")).startsWith("sandbox");
        for (String path : List.of(
                "job.yaml",
                "password.txt",
                "state/db",
                "20260101000000/link",
                "20260101000000/sibling",
                "20260101000000/../password.txt",
                "..%2F..%2Foutside.txt",
                "/" + folder + "/outside.txt")) {
            assertThat(console.get(files + path).status()).as(path).isIn(400, 404);
        }
    }
}
