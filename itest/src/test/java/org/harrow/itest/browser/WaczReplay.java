package org.harrow.itest.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.netpreserve.jwarc.HttpRequest;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.MediaType;
import org.netpreserve.jwarc.URIs;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.cdx.CdxRequestEncoder;

/** Serves one origin from a WACZ alone, finding each response by its index key as replay tools do. */
record WaczReplay(Path wacz, String origin) {
    /** The DOM that a Chromium of the test's own makes of the archived page. */
    String show(String target, Path scratch) throws IOException {
        try (Site replay = Site.plain().otherwise(this::answer)) {
            List<String> words = new ArrayList<>(List.of(
                    "--headless",
                    "--disable-gpu",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                    "--no-proxy-server",
                    "--user-data-dir=" + scratch.resolve("replay"),
                    "--virtual-time-budget=5000",
                    "--dump-dom",
                    replay.url(target)));
            if (Files.getAttribute(scratch, "unix:uid").equals(0)) {
                words.add("--no-sandbox");
            }
            return HarrowProcess.in(scratch)
                    .script(Path.of("chromium"))
                    .run(words.toArray())
                    .expectExit(0)
                    .out();
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        String url = origin + exchange.getRequestURI();
        if (exchange.getRequestMethod().equals("POST")) {
            MediaType type = MediaType.parse(exchange.getRequestHeaders().getFirst("Content-Type"));
            url += "?"
                    + CdxRequestEncoder.encode(new HttpRequest.Builder("POST", "/")
                            .body(type, exchange.getRequestBody().readAllBytes())
                            .build());
        }
        String key = URIs.toNormalizedSurt(url) + " ";
        try (ZipFile zip = new ZipFile(wacz.toFile())) {
            InputStream index = new GZIPInputStream(zip.getInputStream(zip.getEntry("indexes/index.cdx.gz")));
            Optional<String> line = new String(index.readAllBytes(), UTF_8)
                    .lines()
                    .filter(entry -> entry.startsWith(key))
                    .findFirst();
            if (line.isEmpty()) {
                Reply.status(404).handle(exchange);
                return;
            }
            InputStream warc = zip.getInputStream(zip.getEntry("archive/" + field(line.get(), "filename")));
            warc.skipNBytes(Long.parseLong(field(line.get(), "offset")));
            HttpResponse http = ((WarcResponse) new WarcReader(warc).next().orElseThrow()).http();
            http.headers()
                    .first("Location")
                    .ifPresent(target -> exchange.getResponseHeaders().add("Location", target));
            Reply.of(http.contentType().toString(), http.bodyDecoded().stream().readAllBytes())
                    .withStatus(http.status())
                    .handle(exchange);
        }
    }

    private static String field(String line, String name) {
        return Pattern.compile("\"" + name + "\": ?\"([^\"]*)\"")
                .matcher(line)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
