package org.harrow.index.write;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.PdfText;
import org.harrow.api.spi.WarcScanner;

/**
 * What a pass reads, and how.
 *
 * @param crawl the job as it crawls in this process, if it does
 * @param hurried whether the pass may take all processors, and not just one
 * @param stopped whether it should commit what it has, and end
 */
public record Source(
        WarcScanner warcs,
        Supplier<PdfText> pdfs,
        Settings settings,
        Optional<JobContext> crawl,
        BooleanSupplier hurried,
        BooleanSupplier stopped) {}
