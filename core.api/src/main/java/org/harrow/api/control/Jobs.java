package org.harrow.api.control;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.settings.Setting;
import org.osgi.annotation.versioning.ProviderType;

/** The container's jobs. A service; any thread may call it. Refusals are {@link RefusedException}s. */
@ProviderType
public interface Jobs {
    /**
     * Makes this a long-running container for a jobs folder: lists the jobs in it, and continues those that were
     * running. From here on a dropped seed module feeds only jobs that name it.
     */
    void serve(Path jobsDirectory);

    /** The job in a folder that has a job.yaml. */
    Job open(Path directory);

    /**
     * Makes a job, with a job.yaml that holds the values. It replaces a job.yaml that this method wrote and nobody has
     * edited; any other is left as it is.
     *
     * @param values YAML values by dotted key
     * @return the job, and nothing if the folder has a job.yaml of the operator's own
     */
    Optional<Job> create(Path directory, Map<String, Object> values);

    /** The folder given to {@link #serve}. */
    Optional<Path> directory();

    /** The open jobs and those of the jobs folder, by name. */
    List<Job> list();

    /** The job of that name. */
    Job find(String name);

    /** Every setting that the engine and the services now present declare, by key. */
    List<Setting<?>> settings();

    /** Ends every crawl for a shutdown, and waits. Under {@link #serve}, they continue at the next start. */
    void shutDown();
}
