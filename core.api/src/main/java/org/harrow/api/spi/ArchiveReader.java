package org.harrow.api.spi;

import java.io.IOException;
import java.util.Optional;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Visit;
import org.osgi.annotation.versioning.ConsumerType;

/** Implemented beside {@code JobService} by a writer that can read back what it has stored in this launch. */
@ConsumerType
public interface ArchiveReader {
    /**
     * The latest whole response to a GET of the visit's URL, whose bodies live until the visit ends. It may be empty
     * although there is one. Many threads call it at once.
     */
    Optional<Capture> stored(Visit visit) throws IOException;
}
