package org.harrow.api.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Visit;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.parser.Tag;

/**
 * The HTML page that a visit fetched.
 *
 * <pre>{@code
 * Html.document(visit).ifPresent(page -> {
 *     for (Element more : page.select("[data-next-page]")) {
 *         visit.addLink(more.absUrl("data-next-page"), Hop.LINK, "div/@data-next-page");
 *     }
 * });
 * }</pre>
 */
public final class Html {
    /** Marks a page whose document did not fit into its {@link HeapShare}. */
    public static final String TOO_LARGE = "documentTooLarge";

    private static final String XHTML = "application/xhtml+xml";
    private static final int HEAP_PER_BYTE = 8;
    private static final int HEAP_PER_ELEMENT = 160;
    private static final int HEAP_PER_ATTRIBUTE = 16;
    private static final int SNIFFED_BYTES = 512;

    /** How the MIME Sniffing Standard knows a page that has no type. */
    private static final List<String> OPENINGS = List.of(
            "<!doctype html <html <head <script <iframe <h1 <div <font <table <a <style <title <b <body <br <p <!--"
                    .split(" (?=<)"));

    private record Parsed(Optional<Document> document) {}

    private Html() {}

    /** Whether the response is HTML or XHTML, by its Content-Type or, if it has none, by how it starts. */
    public static boolean isHtml(Visit visit) {
        Capture capture = visit.capture().orElse(null);
        return capture != null
                && switch (capture.mediaType()) {
                    case "text/html", XHTML -> true;
                    case "", "unknown/unknown", "application/unknown", "*/*" -> startsLikeHtml(capture);
                    default -> false;
                };
    }

    /**
     * The whole page, with its base URI set. It is parsed on the first call and shared by all processors of the visit, so
     * clone it before any change. It is empty if the response is not HTML, or if the page is too large for the heap, in
     * which case the URI is annotated with {@link #TOO_LARGE}.
     *
     * @throws UncheckedIOException if the body cannot be read
     */
    public static Optional<Document> document(Visit visit) {
        if (!isHtml(visit)) {
            return Optional.empty();
        }
        Optional<Document> document =
                visit.memo(Parsed.class, () -> new Parsed(parse(visit))).document();
        if (document.isEmpty()) {
            visit.annotate(TOO_LARGE);
        }
        return document;
    }

    private static Optional<Document> parse(Visit visit) {
        Capture capture = visit.capture().orElseThrow();
        HeapShare share = HeapShare.of(visit);
        try (HeapShare.Claim claim = share.claim()) {
            if (!claim.add(capture.content().size() * HEAP_PER_BYTE)) {
                return Optional.empty();
            }
            Charset charset = Encodings.ofMarkup(capture);
            try (Reader text = Encodings.reader(capture.content().open(), charset);
                    StreamParser parser = new StreamParser(parserFor(capture))) {
                Iterator<Element> elements =
                        parser.parse(text, visit.url().toString()).iterator();
                while (elements.hasNext()) {
                    if (!claim.add(weight(elements.next()))) {
                        return Optional.empty();
                    }
                }
                claim.keep();
                parser.document().outputSettings().charset(charset);
                return Optional.of(parser.document());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Misnested tags make the parser copy elements with their attributes, so the page's size does not bound these. */
    private static long weight(Element element) {
        long weight = HEAP_PER_ELEMENT;
        if (element.attributesSize() > 0) {
            for (Attribute attribute : element.attributes()) {
                weight += HEAP_PER_ATTRIBUTE + attribute.getValue().length();
            }
        }
        return weight;
    }

    /** In XHTML any tag can close itself; in HTML, {@code <script src="a.js"/>} would swallow the page. */
    private static Parser parserFor(Capture capture) {
        Parser parser = Parser.htmlParser();
        if (capture.mediaType().equals(XHTML)) {
            parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        }
        return parser;
    }

    private static boolean startsLikeHtml(Capture capture) {
        try (InputStream in = capture.content().open()) {
            String start = new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1)
                    .stripLeading()
                    .toLowerCase(Locale.ROOT);
            return OPENINGS.stream().anyMatch(tag -> start.startsWith(tag + " ") || start.startsWith(tag + ">"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
