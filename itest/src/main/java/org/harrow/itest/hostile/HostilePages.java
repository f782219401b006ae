package org.harrow.itest.hostile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpHandler;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;

/** Bodies that are made to exhaust a parser. */
public final class HostilePages {
    /** The links that stand behind the obstacles of {@link #obstacles}. */
    public static final List<String> BEHIND_OBSTACLES =
            List.of("/after-huge", "/after-deep", "/after-misnested", "/after-map", "/after-broken");

    /** What the sitemap's external entity names, which must not be fetched. */
    public static final String ENTITY = "/entity";

    /** The link at the end of {@link #largePage}. */
    public static final String LAST = "/last";

    private static final String HTML = "text/html";
    private static final String PARAGRAPH = "<p>" + "words ".repeat(166) + "\n";

    private HostilePages() {}

    /** Gives the site a page of 200 MB, 100,000 nested tags, misnested tags, XML entities and two bad PDFs. */
    public static Site obstacles(Site site) throws IOException {
        return site.page("/", "/huge", "/deep", "/misnested", "/map.xml", "/broken.pdf", "/bomb.pdf")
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
                                "<!DOCTYPE urlset [<!ENTITY e0 SYSTEM '" + ENTITY + "'>",
                                n -> "<!ENTITY e%d '%s'>".formatted(n + 1, ("&e" + n + ";").repeat(10)),
                                20,
                                "]><urlset>&e20;<url><loc>/after-map</loc></url></urlset>"))
                .route("/broken.pdf", Reply.of("application/pdf", """
                        %PDF-1.4
                        1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
                        2 0 obj <</Type/Page/Annots[<</A<</S/URI/URI(/after-broken)>>>>]>> endobj
                        3 0 obj <</Length 999>> stream"""))
                .route("/bomb.pdf", Reply.of("application/pdf", pdfBomb()));
    }

    /** Each link is another page of the same site. */
    public static HttpHandler links(int count) {
        return repeated(HTML, "", n -> "<a href=/" + n + ">x</a>", count, "");
    }

    /** How many URLs a crawl's summary says were left over budget, as those of {@link #links} are with a budget of 1. */
    public static long linksLeftQueued(String summary) {
        Matcher left = Pattern.compile("(\\d+) URLs are left over budget").matcher(summary);
        return left.find() ? Long.parseLong(left.group(1)) : 0;
    }

    /** Three megabytes of scripts, which cannot be skipped as text can. */
    public static HttpHandler largePage() {
        String text = PARAGRAPH.strip().repeat(500);
        return repeated(HTML, "", n -> "<script>f(" + n + ",'" + text + "')</script>", 6, "<a href=" + LAST + ">");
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
