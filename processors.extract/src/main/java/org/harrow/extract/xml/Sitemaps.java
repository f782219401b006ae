package org.harrow.extract.xml;

import java.io.IOException;
import org.harrow.api.plugin.Hop;
import org.harrow.api.url.WebUrl;
import org.harrow.extract.Chars;
import org.harrow.extract.Links;
import org.harrow.extract.xml.XmlScanner.Event;

/** The formats of the sitemap protocol, with its extensions for images, videos and languages. */
final class Sitemaps {
    private static final String CONTEXT = "=MANIFEST_MISC";
    private static final String ANNOTATION = "isSitemap";

    private Sitemaps() {}

    /** Reads what follows the root's start tag. */
    static void readXml(XmlScanner xml, Links links, Links.Base base) throws IOException {
        boolean isIndex = xml.name().equals("sitemapindex");
        links.visit().annotate(ANNOTATION);
        for (Event event = xml.next(); event != Event.END_OF_FILE && !links.isFull(); event = xml.next()) {
            if (event == Event.START && xml.name().equals("link")) {
                links.add(base, xml.attributes().get("href"), Hop.SITEMAP, CONTEXT);
            } else if (event == Event.END
                    && (xml.name().equals("loc") || xml.name().endsWith("_loc"))) {
                if (isIndex) {
                    links.addSitemap(base, xml.text(), CONTEXT);
                } else {
                    links.add(base, xml.text(), Hop.SITEMAP, CONTEXT);
                }
            }
        }
    }

    /** One absolute URL on each line. */
    static void readText(Chars text, Links links, Links.Base base) throws IOException {
        while (text.peek() != Chars.END && !links.isFull()) {
            String line = text.line(WebUrl.MAX_LENGTH);
            if (Links.hasScheme(line, "https:") || Links.hasScheme(line, "http:")) {
                links.visit().annotate(ANNOTATION);
                links.add(base, line, Hop.SITEMAP, CONTEXT);
            }
        }
    }
}
