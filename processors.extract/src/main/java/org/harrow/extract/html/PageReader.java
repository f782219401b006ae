package org.harrow.extract.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.Supplier;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.bulk.Turns;
import org.harrow.api.html.Encodings;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Spool;
import org.harrow.extract.LimitReachedException;
import org.harrow.extract.Links;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;

/** Brings HTML to jsoup: skimmed and in batches, or whole where the skim cannot vouch for its result. */
public final class PageReader {
    private static final int MAX_NESTING = 4;

    /** Larger pages are only ever skimmed, because some tag soup costs jsoup more than linear time. */
    private static final long MAX_WHOLE_PAGE = Math.min(1 << 20, HeapShare.MAX_BYTES / 32);

    /** Misnested tags can multiply into a document hundreds of times their size. */
    private static final int MAX_WHOLE_FRAGMENT = 8 << 10;

    private PageReader() {}

    static void readPage(Body body, Links links, Links.Base base) throws IOException {
        Supplier<Optional<Document>> whole =
                () -> body.size() <= MAX_WHOLE_PAGE ? Html.document(links.visit()) : Optional.empty();
        var page = new DocumentLinks(links, base, 0);
        String encoding = base.encoding().name();
        if (encoding.startsWith("UTF-16") || encoding.startsWith("UTF-32") || encoding.startsWith("ISO-2022")) {
            read(inUtf8(body, base.encoding(), links.visit().spool()), UTF_8, whole, page, links);
        } else {
            read(body, base.encoding(), whole, page, links);
        }
    }

    /** Reads HTML that stands as text in another format, such as a feed. */
    public static void readFragment(String html, Links links, Links.Base base) throws IOException {
        readNested(html, links, base, 1);
    }

    static void readNested(String html, Links links, Links.Base base, int nesting) throws IOException {
        if (nesting > MAX_NESTING) {
            links.markIncomplete("nesting");
        } else if (html.indexOf('<') >= 0) {
            Supplier<Optional<Document>> whole =
                    () -> html.length() <= MAX_WHOLE_FRAGMENT ? Optional.of(parse(html)) : Optional.empty();
            Body bytes = Body.of(ByteBuffer.wrap(html.getBytes(UTF_8)));
            read(bytes, UTF_8, whole, new DocumentLinks(links, base, nesting), links);
        }
    }

    private static void read(
            Body body, Charset encoding, Supplier<Optional<Document>> whole, DocumentLinks page, Links links)
            throws IOException {
        HeapShare share = HeapShare.of(links.visit());
        try (Window window = Window.over(body, share, () -> links.markIncomplete("long-tag"));
                HeapShare.Claim heap = share.claim()) {
            var skim = new Skim(window);
            var turns = new Turns();
            while (!links.isFull() && skim.nextBatch()) {
                Optional<Document> document = skim.isExact() ? Optional.empty() : whole.get();
                if (document.isPresent()) {
                    page.read(document.get());
                    return;
                }
                if (!heap.add(skim.batch().heapWhenParsed())) {
                    throw new LimitReachedException("heap");
                }
                page.read(parse(skim.batch().text(encoding)));
                heap.close();
                turns.count(skim.batch().size());
            }
        }
    }

    private static Document parse(String html) {
        return Parser.htmlParser().parseInput(html, "");
    }

    /** In these encodings a byte that looks like markup may be part of a letter, so the skim cannot read them. */
    private static Body inUtf8(Body body, Charset encoding, Spool spool) throws IOException {
        try (Reader text = Encodings.reader(body.open(), encoding);
                Writer utf8 = new OutputStreamWriter(spool, UTF_8)) {
            text.transferTo(utf8);
        }
        return spool.body();
    }
}
