package org.harrow.extract.html;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.harrow.api.plugin.Notes;
import org.harrow.extract.Links;
import org.harrow.extract.RobotsDirectives;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/** Reads one page, whole or in successive parts: its base, title and robots directives, and then its links. */
final class DocumentLinks {
    private static final int MAX_TITLE = 1000;

    private final Links links;
    private final int nesting;
    private Links.Base base;
    private boolean hasBase;
    private boolean hasTitle;

    /** {@code nesting} is 0 for the visit's own page, and more for HTML that is written inside something else. */
    DocumentLinks(Links links, Links.Base base, int nesting) {
        this.links = links;
        this.base = base;
        this.nesting = nesting;
    }

    void read(Document document) throws IOException {
        List<Element> elements = new ArrayList<>();
        document.traverse((node, _) -> {
            if (node instanceof Element element) {
                readForPage(element);
                elements.add(element);
            }
        });
        var elementLinks = new ElementLinks(links, base, nesting);
        for (Element element : elements) {
            elementLinks.read(element);
        }
    }

    private void readForPage(Element element) {
        if (element.nameIs("base") && !hasBase && element.hasAttr("href") && isInEffect(element)) {
            hasBase = true;
            base = base.movedTo(element.attr("href"));
        } else if (nesting == 0 && element.nameIs("title") && !hasTitle && isInEffect(element)) {
            hasTitle = true;
            noteTitle(element.wholeText());
        } else if (nesting == 0
                && element.nameIs("meta")
                && RobotsDirectives.addressesUs(element.attr("name").trim())
                && RobotsDirectives.forbidFollowing(element.attr("content"))) {
            links.visit().note(RobotsDirectives.META_NOTE, "nofollow");
        }
    }

    private void noteTitle(String written) {
        String title = new TextNode(written).text().strip();
        if (!title.isEmpty()) {
            int length = Math.min(MAX_TITLE, title.codePointCount(0, title.length()));
            links.visit().note(Notes.TITLE, title.substring(0, title.offsetByCodePoints(0, length)));
        }
    }

    /** Not so in SVG, which has a title of its own, or in a template. */
    private static boolean isInEffect(Element element) {
        for (Element above = element.parent(); above != null; above = above.parent()) {
            if (above.nameIs("template")) {
                return false;
            }
        }
        return element.tag().namespace().equals(Parser.NamespaceHtml);
    }
}
