package org.harrow.extract.html;

import java.io.IOException;
import org.harrow.api.html.Encodings;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Extractor;
import org.harrow.extract.Format;
import org.harrow.extract.Links;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** The links and embeds of a page, with those in its styles and scripts. It notes the page's title and encoding. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-html", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class HtmlExtractor implements Extractor {
    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.HTML;
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        var base = new Links.Base(links.visit().url(), Encodings.ofMarkup(capture));
        links.visit().note(Notes.CHARSET, base.encoding().name());
        PageReader.readPage(capture.content(), links, base);
    }
}
