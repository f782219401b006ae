package org.harrow.itest.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.ConcurrentTest;
import org.harrow.itest.CrawlLogLine;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.harrow.itest.fetch.LoopbackResolver;

class RenderIT extends InChromium {
    private static final String APPLICATION = """
            import '/shared.js';
            document.title = 'The catalogue';
            document.cookie = 'script=2';
            const link = (parent, href) => parent.append(Object.assign(document.createElement('a'), {href, textContent: href}));
            const search = word => json('/api/search', {method: 'POST', headers: {'Content-Type': 'application/json', Authorization: 'Bearer ' + 'hush'.toUpperCase()},
                body: JSON.stringify({word})});
            main.append((await search('tine')).found, (await search('disc')).found);
            (await json('/api/moved')).forEach(href => link(main, href));
            link(document.querySelector('#host').attachShadow({mode: 'closed'}), '/from-shadow');
            await Promise.allSettled(['/private/data', '/tracker'].map(url => fetch(url)));
            new Worker('/worker.js');
            let batch = 0;
            new IntersectionObserver(async ([end]) => {
              if (end.isIntersecting && batch < 3) {
                const row = main.appendChild(document.createElement('div'));
                row.style.height = '1500px';
                link(row, await json('/api/rows?batch=' + ++batch));
              }
            }).observe(document.body.appendChild(document.querySelector('#end')));
            """;

    @ConcurrentTest
    void capturesWhatScriptsLoadAndItReplays() throws IOException {
        String origin;
        try (Site site = application()) {
            origin = site.url("");
            try (HarrowProcess harrow = crawl(
                    site.url("/"),
                    "--render",
                    "--wacz",
                    "--exclude",
                    "tracker",
                    "--set",
                    "render.screenshot=true",
                    "--set",
                    "render.text=true")) {
                harrow.expectExit(0);
            }

            List<String> expected = List.of(
                    "/robots.txt",
                    "/",
                    "/shared.js",
                    "/app",
                    "/frame",
                    "/worker.js",
                    "/api/from-worker",
                    "/api/search",
                    "/api/search",
                    "/api/moved",
                    "/api/links",
                    "/api/rows?batch=1",
                    "/api/rows?batch=2",
                    "/api/rows?batch=3",
                    "/row-1",
                    "/row-2",
                    "/row-3",
                    "/from-json",
                    "/from-shadow",
                    "/from-frame");
            assertThat(captured(site)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(site.requested())
                    .as("the archived script is not asked for again")
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(site.requests())
                    .filteredOn(request -> request.method().equals("POST"))
                    .hasSize(2)
                    .allSatisfy(post -> {
                        assertThat(post.headers().get("Cookie")).containsExactly("server=1; script=2");
                        assertThat(post.headers().getFirst("Authorization")).isEqualTo("Bearer HUSH");
                        assertThat(post.headers().getFirst("User-Agent")).contains("harrow/");
                    });
        }

        Archive archive = archive();
        archive.validate();
        HarrowProcess.warm(folder).run("verify", "job").expectExit(0);
        assertThat(archive.crawlLog())
                .filteredOn(line -> line.annotations().contains("rendered"))
                .extracting(CrawlLogLine::url)
                .containsExactly(origin + "/app");
        assertThat(archive.crawlLog())
                .filteredOn(line -> line.status() < 0)
                .extracting(line -> line.status() + " " + line.url())
                .containsExactly("-9998 " + origin + "/private/data");
        assertThat(archive.text("logs/not-followed.jsonl")).contains("/tracker");
        assertThat(archive.text("logs/crawl.jsonl")).contains("\"title\":\"The catalogue\"");
        assertThat(archive.records("request"))
                .extracting(record -> record.text())
                .anyMatch(text -> text.endsWith("\r\n\r\n{\"word\":\"disc\"}"))
                .noneMatch(text -> text.contains("HUSH"));
        assertThat(archive.text("indexes/index.cdxj"))
                .contains(
                        "/api/search?__wb_method=post&word=disc ", "\"method\":\"POST\",\"requestBody\":\"word=tine\"");
        assertThat(onlyFile("text", ".txt")).content().contains("found tine", "/row-3", "/from-shadow");
        assertThat(Files.readAllBytes(onlyFile("screenshots", ".png"))).startsWith(0x89, 'P', 'N', 'G');

        assertThat(new WaczReplay(onlyFile("", ".wacz"), origin).show("/app", folder))
                .contains("<main id=\"root\">found tinefound disc<a href=\"/from-json\">");
    }

    @ConcurrentTest
    void theBrowserReachesNothingByItself() throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
        try (Site site = Site.plain();
                ServerSocketChannel tcp = ServerSocketChannel.open().bind(anyPort);
                DatagramChannel udp = DatagramChannel.open().bind(anyPort)) {
            String ports = "const tcp = '127.0.0.1:%d', udp = '127.0.0.1:%d';"
                    .formatted(tcp.socket().getLocalPort(), udp.socket().getLocalPort());
            Gate held = site.gate("/held");
            site.route("/sw.js", script("fetch('/from-service-worker')"))
                    .route("/socket.js", script(ports + "new WebSocket(`ws://${tcp}/`).onclose = () => postMessage(0)"))
                    .html("/", shell("", ports + """
                    // An open request keeps the page from settling until every attempt has ended.
                    fetch('/held');
                    const ended = (target, event) => new Promise(done => target.addEventListener(event, done));
                    document.head.append(Object.assign(document.createElement('link'), {rel: 'preconnect', href: `http://${tcp}`}));
                    navigator.sendBeacon(`http://${tcp}/beacon`);
                    window.open(`http://${tcp}/window`);
                    const peer = new RTCPeerConnection({iceServers: [{urls: `stun:${udp}`},
                        {urls: [`turn:${udp}`, `turn:${tcp}?transport=tcp`], username: 'a', credential: 'b'}]});
                    peer.createDataChannel('');
                    await peer.setLocalDescription();
                    await Promise.allSettled([
                      ended(new WebSocket(`ws://${tcp}/`), 'close'),
                      ended(new WebSocket(`ws://${tcp.replace('127.0.0.1', 'localhost')}/`), 'close'),
                      ended(new Worker('/socket.js'), 'message'),
                      ended(new EventSource(`http://${tcp}/events`), 'error'),
                      new WebTransport(`https://${udp}/`).ready,
                      navigator.serviceWorker.register('/sw.js'),
                      fetch(`http://${tcp}/excluded`),
                      // Gathering need not end when no server can be reached.
                      new Promise(done => {
                        peer.onicegatheringstatechange = () => peer.iceGatheringState === 'complete' && done();
                        setTimeout(done, 1500);
                      })]);
                    fetch('/all-tried');
                    """));
            try (HarrowProcess harrow = crawl(site.url("/"), "--render", "--exclude", "/excluded")) {
                harrow.await("every attempt has ended", () -> site.requested().contains("/all-tried"));
                held.open();
                harrow.expectExit(0);
            }

            assertThat(site.requested())
                    .containsExactlyInAnyOrder("/robots.txt", "/", "/held", "/socket.js", "/all-tried");
            tcp.configureBlocking(false);
            udp.configureBlocking(false);
            assertThat(tcp.accept()).as("a connection").isNull();
            assertThat(udp.receive(ByteBuffer.allocate(2000))).as("a datagram").isNull();
        }
    }

    @ConcurrentTest
    void anotherHostGetsItsPrerequisitesItsCapAndTheAddressRule() throws IOException {
        AtomicInteger underWay = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        try (Site site = Site.plain();
                Site cdn = Site.tls("127.0.0.2", "cdn.test");
                Site inner = Site.plain("127.0.0.3");
                LoopbackResolver resolver =
                        new LoopbackResolver(Map.of("site.test", "127.0.0.1", "cdn.test", "127.0.0.2"))) {
            cdn.route("/robots.txt", Reply.of("text/plain", "User-agent: *\nDisallow: /closed\n"))
                    .otherwise(exchange -> {
                        most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
                        // A slow server, so that requests overlap if they may.
                        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
                        underWay.decrementAndGet();
                        json("1").withHeader("Access-Control-Allow-Origin", "*").handle(exchange);
                    });
            String origin = "https://cdn.test:" + cdn.port();
            String refused = inner.url("/refused");
            site.html("/", shell("", """
                    const all = await Promise.allSettled([...'abcdefgh', 'closed'].map(name => json('%s/' + name, {headers: {'X-Client': 'app'}})));
                    await fetch('%s').catch(() => {});
                    fetch('/read/' + all.filter(result => result.value === 1).length);
                    """.formatted(origin, refused)));
            try (HarrowProcess harrow = crawl(
                    "http://site.test:" + site.port() + "/",
                    "--render",
                    "--set",
                    "dns.servers=" + resolver.address(),
                    "--set",
                    "addresses.allow=[127.0.0.1/32, 127.0.0.2/32]",
                    "--set",
                    "tls.verify=false",
                    "--set",
                    "render.requests-per-host=2")) {
                harrow.expectExit(0);
            }

            assertThat(site.requested()).containsExactly("/robots.txt", "/", "/read/8");
            assertThat(cdn.requested()).startsWith("/robots.txt").hasSize(9).doesNotHaveDuplicates();
            assertThat(inner.requested()).isEmpty();
            assertThat(most.get()).isLessThanOrEqualTo(2);
            assertThat(archive().logged(origin + "/closed").status()).isEqualTo(-9998);
            assertThat(archive().logged(refused).annotations()).contains("addressRefused");
        }
    }

    @ConcurrentTest
    void saysWhatToInstall() throws IOException {
        try (Site site = Site.plain();
                HarrowProcess harrow = crawl(site.url("/"), "--render", "--set", "render.chromium=absent")) {
            assertThat(harrow.expectExit(2).console()).contains("render.chromium", "apt install chromium");
            assertThat(site.requested()).isEmpty();
        }
    }

    private static Site application() throws IOException {
        Site site = Site.plain()
                .route("/robots.txt", Reply.of("text/plain", "User-agent: *\nDisallow: /private/\n"))
                .route(
                        "/",
                        Reply.html(PROSE + "<script src=/shared.js></script><a href=/app>app</a>")
                                .withHeader("Set-Cookie", "server=1; HttpOnly"))
                .route("/shared.js", script("globalThis.shared = true;"))
                .html(
                        "/app",
                        shell("<div id=host></div><iframe src=/frame></iframe><div id=end>End</div>", APPLICATION))
                .html("/frame", shell("", "main.innerHTML = `<a href=/from-frame>on</a>`"))
                .route("/worker.js", script("fetch('/api/from-worker')"))
                .route("/api/from-worker", json("1"))
                .route("/api/moved", Reply.redirect(302, "/api/links"))
                .route("/api/links", json("[\"/from-json\"]"))
                .route("/api/search", exchange -> {
                    String word = new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("\"", -1)[3];
                    json("{\"found\": \"found " + word + "\"}").handle(exchange);
                });
        for (int row = 1; row <= 3; row++) {
            site.route("/api/rows?batch=" + row, json("\"/row-" + row + "\"")).page("/row-" + row);
        }
        return site.page("/from-json").page("/from-shadow").page("/from-frame");
    }

    private Path onlyFile(String subfolder, String ending) throws IOException {
        try (Stream<Path> all = Files.list(archive().launch().resolve(subfolder))) {
            List<Path> files =
                    all.filter(file -> file.toString().endsWith(ending)).toList();
            assertThat(files).hasSize(1);
            return files.getFirst();
        }
    }
}
