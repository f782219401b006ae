package org.harrow.extract.css;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import org.harrow.api.html.Encodings;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Chars;
import org.harrow.extract.Extractor;
import org.harrow.extract.Format;
import org.harrow.extract.Links;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** The imports, images and fonts of a style sheet. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-css", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class CssExtractor implements Extractor {
    private static final String CHARSET_RULE = "@charset \"";

    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.CSS;
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        Charset encoding = Encodings.ofHeader(capture).orElse(declared(capture).orElse(UTF_8));
        links.visit().note(Notes.CHARSET, encoding.name());
        var base = new Links.Base(links.visit().url(), encoding);
        try (InputStream in = capture.content().open()) {
            CssScanner.scan(Chars.of(in, encoding), url -> links.add(base, url, Hop.EMBED, "=EMBED_MISC"));
        }
    }

    private static Optional<Charset> declared(Capture capture) throws IOException {
        try (InputStream in = capture.content().open()) {
            String start = new String(in.readNBytes(64), ISO_8859_1);
            int end = start.indexOf("\";");
            return start.startsWith(CHARSET_RULE) && end >= CHARSET_RULE.length()
                    ? Encodings.forLabel(start.substring(CHARSET_RULE.length(), end))
                            .filter(charset -> !charset.name().startsWith("UTF-16"))
                    : Optional.empty();
        }
    }
}
