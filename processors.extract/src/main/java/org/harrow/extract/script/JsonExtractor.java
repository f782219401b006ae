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
        String path = links.visit().url().path();
        boolean isManifest = capture.mediaType().equals("application/manifest+json")
                || path.endsWith(".webmanifest")
                || path.endsWith("/manifest.json");
        try (InputStream in = capture.content().open()) {
            ScriptLinks.ofFile(links, "=JSON_MISC").readJson(Chars.of(in, UTF_8), isManifest);
        }
    }
}
