package org.harrow.extract.xml;

import java.io.IOException;
import java.io.InputStream;
import org.harrow.api.html.Encodings;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Chars;
import org.harrow.extract.Extractor;
import org.harrow.extract.Format;
import org.harrow.extract.Links;
import org.harrow.extract.Unpacking;
import org.harrow.extract.xml.XmlScanner.Event;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Sitemaps, feeds and SVG files. Servers label them loosely, so the root element says which one a file is. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-xml", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class XmlExtractor implements Extractor {
    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.XML || Format.isNamedSitemap(visit);
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        var base = new Links.Base(links.visit().url());
        try (InputStream in = Unpacking.open(links.visit())) {
            Chars text = Chars.of(in, Encodings.ofMarkup(capture));
            text.skipSpace();
            if (text.peek() == '<') {
                read(new XmlScanner(text), links, base);
            } else if (Format.isNamedSitemap(links.visit())) {
                Sitemaps.readText(text, links, base);
            }
        }
    }

    private static void read(XmlScanner xml, Links links, Links.Base base) throws IOException {
        for (Event event = xml.next(); event != Event.END_OF_FILE; event = xml.next()) {
            if (event == Event.INSTRUCTION && xml.name().equals("xml-stylesheet")) {
                links.add(base, xml.attributes().get("href"), Hop.EMBED, "xml-stylesheet/@href");
            } else if (event == Event.START) {
                switch (xml.name()) {
                    case "urlset", "sitemapindex" -> Sitemaps.readXml(xml, links, base);
                    case "rss", "feed", "rdf", "entry" -> new Feed(xml, links, base).read();
                    case "svg", "html" -> Markup.read(xml, links, base);
                    // What PHP prints before the real root, when it has a warning.
                    case "br", "b" -> {
                        continue;
                    }
                    default -> {}
                }
                return;
            }
        }
    }
}
