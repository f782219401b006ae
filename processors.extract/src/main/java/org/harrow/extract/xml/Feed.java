package org.harrow.extract.xml;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.harrow.api.plugin.Hop;
import org.harrow.extract.Links;
import org.harrow.extract.html.PageReader;
import org.harrow.extract.xml.XmlScanner.Event;
import org.jsoup.nodes.Attributes;

/** RSS and Atom: entries are links; enclosures, artwork and the images in an entry's HTML are embeds. */
final class Feed {
    private static final int MAX_NESTED_BASES = 16;

    /** An {@code xml:base} and the depth of the element that has it. */
    private record Scope(int depth, Links.Base base) {}

    private final XmlScanner xml;
    private final Links links;
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private boolean guidIsLink;
    private boolean textIsHtml;

    /** The scanner stands at the root's start tag. */
    Feed(XmlScanner xml, Links links, Links.Base base) {
        this.xml = xml;
        this.links = links;
        scopes.push(new Scope(Integer.MIN_VALUE, base));
    }

    void read() throws IOException {
        for (Event event = Event.START; event != Event.END_OF_FILE && !links.isFull(); event = xml.next()) {
            if (event == Event.START) {
                start(xml.attributes());
            } else if (event == Event.END) {
                end();
            }
        }
    }

    private void start(Attributes attributes) {
        if (attributes.hasKey("xml:base") && scopes.size() < MAX_NESTED_BASES) {
            scopes.push(new Scope(xml.depth(), base().movedTo(attributes.get("xml:base"))));
        }
        switch (xml.name()) {
            case "link", "a" -> {
                switch (attributes.get("rel")) {
                    case "enclosure" -> add(attributes.get("href"), Hop.EMBED);
                    case "hub", "edit", "edit-media" -> {}
                    default -> add(attributes.get("href"), Hop.LINK);
                }
            }
            case "enclosure", "content", "thumbnail", "image", "img", "transcript", "chapters" -> {
                add(attributes.get("url"), Hop.EMBED);
                add(attributes.get("src"), Hop.EMBED);
                add(attributes.get("href"), Hop.EMBED);
            }
            case "guid" -> guidIsLink = !attributes.get("ispermalink").equalsIgnoreCase("false");
            default -> {}
        }
        textIsHtml = switch (xml.name()) {
            case "description", "encoded" -> true;
            case "content", "summary" -> attributes.get("type").endsWith("html");
            default -> false;
        };
    }

    private void end() throws IOException {
        switch (xml.name()) {
            case "link", "comments" -> add(xml.text(), Hop.LINK);
            case "url", "icon", "logo" -> add(xml.text(), Hop.EMBED);
            case "guid" -> {
                if (guidIsLink && xml.text().startsWith("http")) {
                    add(xml.text(), Hop.LINK);
                }
            }
            default -> {
                if (textIsHtml) {
                    PageReader.readFragment(Markup.text(xml, links), links, base());
                }
            }
        }
        textIsHtml = false;
        while (scopes.element().depth() > xml.depth() && scopes.size() > 1) {
            scopes.pop();
        }
    }

    private void add(String reference, Hop hop) {
        if (!reference.isEmpty()) {
            links.add(base(), reference, hop, "=FEED_MISC");
        }
    }

    private Links.Base base() {
        return scopes.element().base();
    }
}
