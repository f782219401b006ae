package org.harrow.extract.pdf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.extract.Extractor;
import org.harrow.extract.Format;
import org.harrow.extract.Links;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** The links in a PDF's annotations and bookmarks. This class names none of PDFBox's, which keeps them unloaded. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-pdf", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class PdfExtractor implements Extractor {
    private static final Setting<Duration> TIMEOUT = Setting.of(
            "extract.pdf-timeout",
            SettingType.DURATION,
            "30s",
            "How long one PDF is read for links. A file that takes longer is annotated linksTrunc:pdf-timeout.");

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(Extractor.super.settings().stream(), Stream.of(TIMEOUT))
                .toList();
    }

    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.PDF;
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        try (var budget = new Budget(links.visit(), links.visit().settings().get(TIMEOUT))) {
            PdfLinks.read(capture.content(), budget, links);
        } catch (RuntimeException | StackOverflowError | NoClassDefFoundError e) {
            throw asIoException(e);
        }
    }

    /** Broken files make PDFBox fail in every way, and encryption for a certificate needs a library that is left out. */
    static IOException asIoException(Throwable failure) {
        return failure.getCause() instanceof IOException cause && failure instanceof UncheckedIOException
                ? cause
                : new IOException(failure);
    }
}
