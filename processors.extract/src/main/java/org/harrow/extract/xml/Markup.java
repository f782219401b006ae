package org.harrow.extract.xml;

import java.io.IOException;
import org.harrow.extract.Links;
import org.harrow.extract.html.ElementLinks;
import org.harrow.extract.xml.XmlScanner.Event;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Tag;

/** SVG files, and XHTML that is served as plain XML. Their elements name what they would name inside a page. */
final class Markup {
    private Markup() {}

    /** The scanner stands at the root's start tag. */
    static void read(XmlScanner xml, Links links, Links.Base base) throws IOException {
        var elements = new ElementLinks(links, base);
        Element withCode = null;
        for (Event event = Event.START; event != Event.END_OF_FILE && !links.isFull(); event = xml.next()) {
            if (withCode != null) {
                elements.read(withCode.appendText(text(xml, links)));
                withCode = null;
            }
            if (event == Event.START && !xml.name().isEmpty()) {
                var element = new Element(new Tag(xml.name()), null, xml.attributes());
                if (element.nameIs("style") || element.nameIs("script")) {
                    withCode = element;
                } else {
                    elements.read(element);
                }
            }
        }
    }

    /** The scanner's text, for a caller that looks for links in all of it. */
    static String text(XmlScanner xml, Links links) {
        if (xml.isTextCut()) {
            links.markIncomplete("long-text");
        }
        return xml.text();
    }
}
