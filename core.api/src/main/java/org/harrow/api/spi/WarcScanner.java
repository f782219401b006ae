package org.harrow.api.spi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Reads a job's WARCs in the order in which they were written. A service; any thread may call it. */
@ProviderType
public interface WarcScanner {
    /**
     * A WARC as it was when it was listed.
     *
     * @param file its final name, which it does not have while it is open
     */
    record Warc(Path launchDirectory, Path file, long size, boolean open) {}

    /**
     * One HTTP capture, with what its metadata record says.
     *
     * @param visit has the capture, and a seed with the attributes that were recorded. The receiver closes it.
     * @param revisit whether the bodies are empty because an earlier capture with this digest has them
     * @param offset of the response or revisit record
     */
    record Stored(Visit visit, boolean revisit, long offset) {}

    /** Is called on the scanning thread. */
    @ConsumerType
    interface Receiver {
        /** How much of the body of a successful response to read; 0 passes over the capture. */
        long bytesWanted(WebUrl url, String mediaType);

        void accept(Stored stored) throws IOException;

        /** A record was passed over because its HTTP message cannot be read. */
        void unreadable(long offset, String problem);

        /** All captures before this offset have been given, and a later scan may start here. False ends the scan. */
        boolean reached(long offset) throws IOException;
    }

    /** The WARCs of all launches, oldest first. */
    List<Warc> list(Path jobDirectory) throws IOException;

    /** Reads the captures between two offsets, neither of which may lie inside one. Large bodies spill into {@code scratch}. */
    void scan(Warc warc, long from, long to, Path scratch, Receiver receiver) throws IOException;
}
