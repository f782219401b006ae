package org.harrow.api.plugin;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.CrawlShare;
import org.harrow.api.spi.JobArchive;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ProviderType;

/** What a job offers one of its services, from {@code start} until {@code stop}. Any thread may use it. */
@ProviderType
public interface JobContext {
    String jobName();

    /** The folder of job.yaml, against which relative paths are resolved. */
    Path jobDirectory();

    /** This launch's folder, named by its start time. */
    Path launchDirectory();

    /** The job's settings as they are now. For a URI, use {@link Visit#settings()}. */
    Settings settings();

    /** Durable state for this launch. Services that give the same name share it. */
    Store store(String name);

    /** One object per job for the services of a bundle to share, such as a cache; closed if it is AutoCloseable. */
    <T> T shared(Class<T> type, Supplier<T> maker);

    /** Adds to one of this service's counters, which survive a restart and reach the processors report. */
    void count(String counter, long amount);

    /** Tells the operator of something that needs attention: in alerts.log, on the console, and in the summary. */
    void alert(String message);

    SeedSink seeds();

    /** The seed of this launch with that URL. Do not ask in an effect or as a {@link SeedListener}. */
    Optional<Seed> seed(WebUrl url);

    /** The seams that writers need. */
    JobArchive archive();

    /** The seams that a crawl on several machines needs. */
    CrawlShare share();
}
