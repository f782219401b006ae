package org.harrow.extract.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.harrow.api.html.Encodings;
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

/** The imports of a script file, and guesses from its strings. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-scripts", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class ScriptExtractor implements Extractor {
    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.SCRIPT;
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        try (InputStream in = capture.content().open()) {
            ScriptLinks.ofFile(links, "=JS_MISC")
                    .readScript(Chars.of(in, Encodings.ofHeader(capture).orElse(UTF_8)));
        }
    }
}
