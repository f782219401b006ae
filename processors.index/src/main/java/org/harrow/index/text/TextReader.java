package org.harrow.index.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.html.Encodings;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.PdfText;
import org.harrow.api.url.WebUrl;
import org.harrow.index.IndexSettings;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Gets the text out of captures. Any thread may call it. */
public record TextReader(Settings settings, Supplier<PdfText> pdfs) {
    private static final int MAX_TITLE = 300;
    private static final Set<String> UNSEEN =
            Set.of("script", "style", "template", "title", "iframe", "noembed", "rt", "rp");

    /** Elements that jsoup takes for inline, but that stand apart from their neighbours. */
    private static final Set<String> APART =
            Set.of("br", "img", "option", "button", "label", "input", "textarea", "select");

    private enum Kind {
        HTML,
        PLAIN,
        PDF,
        /** HTML if it starts like that. */
        UNTYPED,
        OTHER
    }

    /** How much of a body is worth reading. A PDF's table of contents is at its end. */
    public long bytesWanted(WebUrl url, String mediaType) {
        return switch (kind(url, mediaType)) {
            case HTML, PLAIN, UNTYPED -> settings.get(IndexSettings.MAX_SIZE);
            case PDF -> Long.MAX_VALUE;
            case OTHER -> 0;
        };
    }

    /** Whether the type alone promises text. */
    public static boolean isTyped(Visit visit) {
        return kind(visit) != Kind.UNTYPED;
    }

    /** Empty if the capture turns out to be of another type. */
    public Optional<PageText> read(Visit visit) throws IOException {
        Capture capture = visit.capture().orElseThrow();
        return switch (kind(visit)) {
            case PLAIN -> Optional.of(plain(capture));
            case PDF -> Optional.of(pdf(visit));
            case HTML, UNTYPED, OTHER -> Html.isHtml(visit) ? Optional.of(html(visit, capture)) : Optional.empty();
        };
    }

    private static Kind kind(Visit visit) {
        return kind(visit.url(), visit.capture().orElseThrow().mediaType());
    }

    private static Kind kind(WebUrl url, String mediaType) {
        boolean namedPdf = url.path().regionMatches(true, url.path().length() - 4, ".pdf", 0, 4);
        return switch (mediaType) {
            case "text/html", "application/xhtml+xml" -> Kind.HTML;
            case "application/pdf", "application/x-pdf" -> Kind.PDF;
            case "text/plain", "text/markdown" -> namedPdf ? Kind.PDF : Kind.PLAIN;
            case "application/octet-stream", "binary/octet-stream" -> namedPdf ? Kind.PDF : Kind.OTHER;
            case "", "unknown/unknown", "application/unknown", "*/*" -> namedPdf ? Kind.PDF : Kind.UNTYPED;
            default -> Kind.OTHER;
        };
    }

    private PageText plain(Capture capture) throws IOException {
        PlainText text = new PlainText(maxCharacters());
        try (Reader in = Encodings.reader(capture.content().open(), Encodings.ofMarkup(capture))) {
            CharBuffer chunk = CharBuffer.allocate(8192);
            while (!text.isFull() && in.read(chunk.clear()) >= 0) {
                text.append(chunk.flip());
            }
        }
        return new PageText("", text.toString(), "");
    }

    private PageText pdf(Visit visit) throws IOException {
        PdfText.Text text = pdfs.get().read(visit, maxCharacters(), settings.get(IndexSettings.PDF_TIMEOUT));
        return new PageText(
                PlainText.of(text.title(), MAX_TITLE), PlainText.of(text.body(), maxCharacters()), text.problem());
    }

    /** Of a page whose document would not fit the heap, the beginning is read. */
    private PageText html(Visit visit, Capture capture) throws IOException {
        Optional<PageText> whole = Html.document(visit).map(this::textOf);
        if (whole.isPresent()) {
            return whole.get();
        }
        int size = (int) Math.min(capture.content().size() / 4, HeapShare.MAX_BYTES / 128);
        try (InputStream in = capture.content().open();
                Visit start = new Visit(visit.candidate(), settings, Path.of(""))) {
            Body cut = Body.of(ByteBuffer.wrap(in.readNBytes(size)));
            start.fetched(
                    new Capture(capture.status(), capture.headers(), cut, "", cut, Optional.empty(), capture.wire()));
            PageText text = Html.document(start)
                    .map(this::textOf)
                    .orElseThrow(() -> new IOException("the page does not fit the heap"));
            return new PageText(
                    text.title(), text.body(), "only the first " + size + " bytes of the page fit the heap");
        }
    }

    private PageText textOf(Document page) {
        PlainText text = new PlainText(maxCharacters());
        page.filter(new NodeFilter() {
            @Override
            public FilterResult head(Node node, int depth) {
                if (node instanceof TextNode words) {
                    text.append(words.getWholeText());
                } else if (UNSEEN.contains(node.normalName())) {
                    return FilterResult.SKIP_ENTIRELY;
                }
                return tail(node, depth);
            }

            @Override
            public FilterResult tail(Node node, int depth) {
                if (node instanceof Element element
                        && (element.isBlock() || APART.contains(element.normalName()) || isLinkBesideLink(element))) {
                    text.endWord();
                }
                return text.isFull() ? FilterResult.STOP : FilterResult.CONTINUE;
            }
        });
        return new PageText(PlainText.of(page.title(), MAX_TITLE), text.toString(), "");
    }

    /** Menus are often links with nothing between them, which a style sheet sets apart. */
    private static boolean isLinkBesideLink(Element element) {
        return element.nameIs("a") && element.previousSibling() instanceof Element before && before.nameIs("a");
    }

    private int maxCharacters() {
        return settings.get(IndexSettings.MAX_CHARACTERS);
    }
}
