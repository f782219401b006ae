package org.harrow.heritrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.api.spi.JobFormat;
import org.harrow.api.spi.JobFormat.Translation;
import org.harrow.heritrix.translate.Translator;
import org.osgi.service.component.annotations.Component;

/** Has the engine run a crawler-beans.cxml as it is. */
@Component
public final class CxmlFormat implements JobFormat {
    @Override
    public Translation translate(Path file) throws IOException {
        return Translator.translate(
                String.valueOf(file.getFileName()),
                Translator.read(file),
                list -> Files.readString(file.resolveSibling(list)));
    }
}
