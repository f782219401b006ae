package org.harrow.itest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bodies that are made to exhaust a parser, in a heap of 256 MB. */
class HostilePagesIT {
    private static final String HTML = "text/html";
    private static final String PARAGRAPH = "<p>" + "words ".repeat(166) + "\n";

    private final List<Site> sites = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void closeSites() {
        sites.forEach(Site::close);
    }

    @Test
    void linksAreFoundBehindWhateverAParserMustGetThrough() throws IOException {
        Site site = site("127.0.0.2")
                .page("/", "/huge", "/deep", "/misnested", "/map.xml", "/broken.pdf", "/bomb.pdf")
                .route("/huge", repeated(HTML, "", _ -> PARAGRAPH, 200_000, "<a href=/after-huge>"))
                .route("/deep", repeated(HTML, "", _ -> "<div>", 100_000, "<a href=/after-deep>"))
                .route(
                        "/misnested",
                        repeated(
                                HTML,
                                "<frame><p><b a b c><i d e f>",
                                _ -> "<p>x",
                                250_000,
                                "<a href=/after-misnested>"))
                .route(
                        "/map.xml",
                        repeated(
                                "text/xml",
                                "<!DOCTYPE urlset [<!ENTITY e0 SYSTEM '/entity'>",
                                n -> "<!ENTITY e%d '%s'>".formatted(n + 1, ("&e" + n + ";").repeat(10)),
                                20,
                                "]><urlset>&e20;<url><loc>/after-map</loc></url></urlset>"))
                .route("/broken.pdf", Reply.of("application/pdf", """
                        %PDF-1.4
                        1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
                        2 0 obj <</Type/Page/Annots[<</A<</S/URI/URI(/after-broken)>>>>]>> endobj
                        3 0 obj <</Length 999>> stream"""))
                .route("/bomb.pdf", Reply.of("application/pdf", pdfBomb()));

        Archive archive = crawl(site.url("/"));

        assertThat(site.requested())
                .contains("/after-huge", "/after-deep", "/after-misnested", "/after-map", "/after-broken")
                .doesNotContain("/entity");
        assertThat(archive.logged(site.url("/huge")).annotations()).isEmpty();
        assertThat(archive.logged(site.url("/bomb.pdf")).annotations()).contains("linksTrunc:heap");
    }

    @Test
    void aMillionLinksAreCutToWhatTheHeapHoldsAndMarked() throws IOException {
        Site site = site("127.0.0.2").route("/", repeated(HTML, "", n -> "<a href=/" + n + ">x</a>", 1_000_000, ""));

        site.otherwise(Reply.html("A page"));

        Archive archive = crawl(site.url("/"), "--max-pages", "3");

        assertThat(site.requested()).contains("/0");
        assertThat(archive.logged(site.url("/")).annotations()).contains("linksTrunc:heap");
    }

    @Test
    void aHundredLargePagesAtOnceAllGiveTheirLinks() throws IOException {
        IntFunction<String> script =
                n -> "<script>f(" + n + ",'" + PARAGRAPH.strip().repeat(500) + "')</script>";
        for (int host = 1; host <= 100; host++) {
            site("127.0.1." + host).route("/", repeated(HTML, "", script, 6, "<a href=/last>"));
        }

        crawl(sites.stream().map(site -> site.url("/")).toArray(String[]::new));

        assertThat(sites).allSatisfy(site -> assertThat(site.requested()).contains("/last"));
    }

    private Site site(String address) throws IOException {
        sites.add(Site.plain(address));
        return sites.getLast();
    }

    private Archive crawl(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("crawl", "--out", "job", "--delay", "0"));
        command.addAll(List.of(arguments));
        HarrowProcess.in(folder)
                .javaOption("-Xmx256m")
                .javaOption("-XX:+ExitOnOutOfMemoryError")
                .run(command.toArray())
                .expectExit(0);
        return Archive.of(folder.resolve("job"));
    }

    private static HttpHandler repeated(String type, String head, IntFunction<String> unit, int count, String tail) {
        return exchange -> {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = new BufferedOutputStream(exchange.getResponseBody())) {
                body.write(head.getBytes(ISO_8859_1));
                for (int n = 0; n < count; n++) {
                    body.write(unit.apply(n).getBytes(ISO_8859_1));
                }
                body.write(tail.getBytes(ISO_8859_1));
            }
        };
    }

    /** Its cross-reference stream unpacks to more than the heap. */
    private static byte[] pdfBomb() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (OutputStream zeros = new DeflaterOutputStream(packed)) {
            for (int megabytes = 0; megabytes < 300; megabytes++) {
                zeros.write(new byte[1 << 20]);
            }
        }
        return ("%PDF-1.5\n1 0 obj <</Type/XRef/W[1 2 1]/Size 9/Filter/FlateDecode/Length " + packed.size()
                        + ">>\nstream\n" + packed.toString(ISO_8859_1) + "\nendstream endobj\nstartxref\n9\n%%EOF")
                .getBytes(ISO_8859_1);
    }
}
