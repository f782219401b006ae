package org.harrow.index;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.PdfText;
import org.harrow.api.spi.WarcScanner;
import org.harrow.index.store.IndexFolder;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** The indexes of this process's jobs, and the services that they read with. Any thread may call it. */
@Component(service = Indexes.class)
public final class Indexes {
    static final int MAX_OPEN = 8;

    private final Map<Path, JobIndex> byJob = new ConcurrentHashMap<>();

    /** Those searched last, which keep their files open. */
    private final LinkedHashSet<JobIndex> open = new LinkedHashSet<>();

    /** Optional, so that the commands stay and can say what is missing. */
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable WarcScanner warcs;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable PdfText pdfs;

    JobIndex of(Path jobDirectory) {
        return byJob.computeIfAbsent(jobDirectory, _ -> new JobIndex(new IndexFolder(jobDirectory), this));
    }

    JobIndex forSearch(Path jobDirectory) throws IOException {
        JobIndex index = of(jobDirectory);
        synchronized (open) {
            open.addLast(index);
            if (open.size() > MAX_OPEN) {
                open.removeFirst().release();
            }
        }
        return index;
    }

    void refreshOpen() {
        synchronized (open) {
            for (JobIndex index : open) {
                try {
                    index.view().refresh();
                } catch (IOException | RuntimeException _) {
                    // A search of this index will say what is wrong with it.
                }
            }
        }
    }

    WarcScanner warcs() {
        return present(warcs, "processors.write, which reads WARCs");
    }

    PdfText pdfs() {
        return present(pdfs, "processors.extract, which reads PDFs");
    }

    @Deactivate
    void close() throws IOException {
        for (JobIndex index : byJob.values()) {
            index.stopPasses();
            index.release();
        }
    }

    private static <T> T present(@Nullable T service, String bundle) {
        if (service == null) {
            throw new RefusedException("the bundle " + bundle + ", is not running");
        }
        return service;
    }
}
