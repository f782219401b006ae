package org.harrow.extract.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Chars;
import org.harrow.extract.Extractor;
import org.harrow.extract.Format;
import org.harrow.extract.Links;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Guesses from the values in JSON, read as a script so that JSONP and broken files give their links too. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-json", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class JsonExtractor implements Extractor {
    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.JSON;
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        var base = new Links.Base(links.visit().url());
        String path = base.url().path();
        var json = new ScriptLinks(links, base, base, "=JSON_MISC");
        try (InputStream in = capture.content().open()) {
            if (capture.mediaType().equals("application/manifest+json")
                    || path.endsWith(".webmanifest")
                    || path.endsWith("/manifest.json")) {
                json.readManifest(Chars.of(in, UTF_8));
            } else {
                json.readScript(Chars.of(in, UTF_8));
            }
        }
    }
}
