package org.harrow.itest.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import aQute.bnd.osgi.Jar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.harrow.itest.ConcurrentTest;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.PluginJar;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Order;

@Order(0)
class BrowserTroubleIT extends InChromium {
    private static final String WAITING =
            shell("", "await fetch('/early'); main.innerHTML = `<a href=${await json('/held')}>on</a>`;");

    @ConcurrentTest
    void aBrowserThatFailsIsReplacedAndThePageKeepsItsLinks() throws IOException {
        try (Site site = Site.plain()) {
            site.html("/hang/", shell("<a href=/hang/kept>on</a>", "while (true);"))
                    .html(
                            "/memory/",
                            shell(
                                    "<a href=/memory/kept>on</a>",
                                    "const all = []; setInterval(() => all.push(new Uint8Array(5e7).fill(1)), 20);"))
                    .html("/crash", shell("<a href=/crash/kept>on</a>", "fetch('/held');"))
                    .html("/endless", shell("", """
                            const grow = () => main.insertAdjacentHTML('beforeend', `<a style='display:block;height:900px' href=/row/${main.children.length}>on</a>`);
                            grow();
                            addEventListener('scroll', grow);
                            """))
                    .otherwise(Reply.of("text/plain", "ok"));
            Gate held = site.gate("/held");
            String sheets =
                    "sheets=[{match: ['%s'], set: {render.timeout: 4s}}, {match: ['%s'], set: {render.max-memory: 700MB, render.quiet: 1m, render.max-wait: 1m}}]"
                            .formatted(site.url("/hang/"), site.url("/memory/"));
            try (HarrowProcess harrow = crawlAlone(
                    site.url("/hang/"),
                    site.url("/memory/"),
                    site.url("/crash"),
                    site.url("/endless"),
                    "--render",
                    "--set",
                    "render.browsers=1",
                    "--set",
                    "render.max-scrolls=3",
                    "--set",
                    sheets)) {
                held.awaitRequest(harrow);
                ProcessHandle.of(harrow.pid())
                        .orElseThrow()
                        .descendants()
                        .filter(process -> commandLine(process).contains("--type=renderer"))
                        .forEach(ProcessHandle::destroyForcibly);
                harrow.await(
                        "the crash is logged",
                        () -> archive().crawlLog().stream()
                                .anyMatch(line -> line.url().endsWith("/crash")));
                held.open();
                harrow.expectExit(0);
            }

            assertThat(archive().logged(site.url("/hang/")).annotations()).containsExactly("renderFailed:timeout");
            assertThat(archive().logged(site.url("/memory/")).annotations()).containsExactly("renderFailed:memory");
            assertThat(archive().logged(site.url("/crash")).annotations()).containsExactly("renderFailed:crash");
            assertThat(archive().logged(site.url("/endless")).annotations()).contains("rendered", "render:scrollLimit");
            assertThat(captured(site))
                    .contains("/hang/kept", "/memory/kept", "/crash/kept", "/held", "/row/3")
                    .doesNotContain("/row/6");
            awaitNoBrowser();
        }
    }

    @ConcurrentTest
    void aRenderingHoldsUpNothingAndOutlivesNothing() throws IOException {
        try (Site slow = Site.plain()
                        .html("/", WAITING)
                        .route("/early", json("1"))
                        .route("/held", json("\"/late\""))
                        .page("/late");
                Site other = Site.plain("127.0.0.2").page("/", "/second").page("/second")) {
            Gate held = slow.gate("/held");
            String[] words = {
                slow.url("/"),
                "--set",
                "action.initial-delay=0",
                "--set",
                "action.interval=100ms",
                "--render",
                "--set",
                "frontier.concurrency=1"
            };
            try (HarrowProcess harrow = crawlAlone(words)) {
                held.awaitRequest(harrow);
                Files.writeString(folder.resolve("job/action/more.seeds"), other.url("/"));
                harrow.await(
                        "the other host is committed",
                        () -> archive().text("logs/crawl.log").contains(other.url("/second"))
                                && archive().text("logs/crawl.log").contains("/early"));
                assertThat(browserProcesses()).isNotEmpty();
                harrow.kill();
            }
            awaitNoBrowser();

            try (HarrowProcess harrow = crawlAlone(words)) {
                harrow.await(
                        "a second rendering",
                        () -> slow.requested().stream().filter("/held"::equals).count() == 2);
                HarrowProcess.warm(folder).run("pause", "--out", "job").expectExit(0);
                harrow.await(
                        "the rendering ends",
                        () -> browserProcesses().stream()
                                        .noneMatch(
                                                process -> commandLine(process).contains("--type=renderer"))
                                && archive().jobLog().contains("PAUSED"));
                harrow.signal("INT");
                harrow.expectExit(130);
            }
            awaitNoBrowser();

            held.open();
            try (HarrowProcess harrow = crawl(words)) {
                harrow.expectExit(0);
            }
            archive().validate();
            assertThat(captured(slow)).containsExactlyInAnyOrder("/robots.txt", "/", "/early", "/held", "/late");
        }
    }

    @ConcurrentTest
    void aBehaviourAndANewerBundleArriveDuringARendering() throws Exception {
        byte[] behaviour = new PluginJar("opener", "1.0.0").type("Opener", """
                @Component
                public class Opener implements org.harrow.api.browser.Behaviour {
                    public boolean appliesTo(org.harrow.api.url.WebUrl url) { return url.path().equals("/"); }
                    public void perform(org.harrow.api.browser.LivePage page) {
                        page.click("#open");
                        page.addLink("/" + page.evaluate("document.title.toLowerCase()").orElseThrow());
                    }
                }
                """).build(folder);
        Path plugins = Files.createDirectories(folder.resolve("plugins"));
        try (Site site = Site.plain()
                .html("/", "<button id=open onclick=\"fetch('/opened')\">Open</button>" + WAITING)
                .otherwise(json("\"/late\""))) {
            Gate held = site.gate("/held");
            try (HarrowProcess harrow = crawlAlone(site.url("/"), "--render")) {
                held.awaitRequest(harrow);
                Files.write(plugins.resolve("opener.jar"), behaviour);
                harrow.awaitConsole("opener.jar deployed");
                Files.write(plugins.resolve("browser.jar"), newerBundle());
                harrow.await(
                        "the new bundle renders",
                        () -> site.requested().stream().filter("/held"::equals).count() == 2);
                held.open();
                harrow.expectExit(0);
            }

            assertThat(archive().logged(site.url("/")).annotations()).containsExactly("behaviour:Opener", "rendered");
            assertThat(captured(site))
                    .containsExactlyInAnyOrder("/robots.txt", "/", "/early", "/held", "/late", "/opened", "/loading");
            awaitNoBrowser();
        }
    }

    private void awaitNoBrowser() {
        await().atMost(HarrowProcess.PATIENCE).untilAsserted(() -> {
            assertThat(browserProcesses()).isEmpty();
            assertThat(temporary().toFile().list()).noneMatch(name -> name.contains("chromium"));
        });
    }

    private static byte[] newerBundle() throws Exception {
        try (Stream<Path> bundles = Files.list(HarrowProcess.distribution().resolve("bundles"));
                Jar jar = new Jar(bundles.filter(file -> file.toString().contains("processors.browser"))
                        .findFirst()
                        .orElseThrow()
                        .toFile())) {
            Manifest manifest = jar.getManifest();
            manifest.getMainAttributes().putValue("Bundle-Version", "99.0.0");
            jar.setManifest(manifest);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            jar.write(bytes);
            return bytes.toByteArray();
        }
    }
}
