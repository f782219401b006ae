package org.harrow.api.plugin;

import java.io.IOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ConsumerType;

/** A source of seeds. To add more later, keep {@link JobContext#seeds()} and call it from any thread. */
@ConsumerType
public interface SeedModule extends JobService {
    /**
     * Streams the module's seeds, once per launch, on a thread of its own, while fetching has begun. If the job stops
     * before this returns, it is called again when the job continues; seeds that it repeats are ignored. It is also
     * called again when the job continues with other values for the module's settings.
     */
    void announce(SeedSink sink) throws IOException;

    /**
     * Offers a file that has arrived whole in the job's action directory. Calls come from one thread.
     *
     * @return whether the module took it; the file moves to {@code done/} once what the sink got is durable
     */
    default boolean offer(Path file, SeedSink sink) throws IOException {
        return false;
    }
}
