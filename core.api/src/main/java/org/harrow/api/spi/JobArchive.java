package org.harrow.api.spi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import org.osgi.annotation.versioning.ProviderType;

/** A writer's part in the commit that makes "done" mean "stored". Any thread may use it. */
@ProviderType
public interface JobArchive {
    /** Opens a file for appending that the launch keeps adding to, as a log. Asking again gives the same file. */
    CommittedFile append(Path file) throws IOException;

    /**
     * Starts a new file, which is called {@code file + ".open"} until it is sealed. If its writer does not seal it, the
     * job's end or the recovery from a crash does; one with nothing committed is deleted.
     */
    CommittedFile create(Path file) throws IOException;

    /**
     * In an effect: moves a whole, synced file from the same folder into the archive, as if it had been created,
     * written and sealed. So a huge record can be written beforehand, while no commit waits.
     */
    void adopt(Path whole, Path file) throws IOException;

    /** How much of an open file, given by its final name, no recovery will cut away; 0 for any other file. */
    long committedLength(Path file);

    /** The symbolic names and versions of the bundles whose services the job uses now. */
    SortedMap<String, String> bundles();

    /** In a shared crawl, what keeps this worker's file names apart from the others'. */
    Optional<String> worker();
}
