package org.harrow.api.spi;

import java.io.IOException;
import java.time.Duration;
import org.harrow.api.plugin.Visit;
import org.osgi.annotation.versioning.ProviderType;

/** Reads the text of PDF captures, in bounded time and memory. A service; any thread may call it. */
@ProviderType
public interface PdfText {
    /**
     * What a PDF says.
     *
     * @param problem why some of the text is missing, unless the reason is its length; else ""
     */
    record Text(String title, String body, String problem) {}

    /** Reads the visit's capture page by page, until there are {@code maxChars} characters. */
    Text read(Visit visit, int maxChars, Duration timeout) throws IOException;
}
