package org.harrow.extract.pdf;

import java.io.IOException;
import java.time.Duration;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.PdfText;
import org.osgi.service.component.annotations.Component;

/** Offers other bundles the text of PDFs. This class names none of PDFBox's, which keeps them unloaded. */
@Component
public final class PdfTextService implements PdfText {
    @Override
    public Text read(Visit visit, int maxChars, Duration timeout) throws IOException {
        try (var budget = new Budget(visit, timeout)) {
            return PageTexts.read(visit.capture().orElseThrow().content(), budget, maxChars);
        } catch (RuntimeException | StackOverflowError | NoClassDefFoundError e) {
            throw PdfExtractor.asIoException(e);
        }
    }
}
