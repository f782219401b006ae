package org.harrow.api.plugin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * What processors, rules, canonicalizers and seed modules share. Register one as a prototype-scope component, under
 * one of those interfaces, with an {@link Extension} annotation: each job gets an instance of its own.
 *
 * <p>The engine calls {@link #start} before any work and {@link #stop} after the last, one at a time. Between them,
 * many threads call the service at once.
 */
@ConsumerType
public interface JobService {
    /** The settings that this service reads. Asked before {@link #start}. Services may share a setting. */
    default List<Setting<?>> settings() {
        return List.of();
    }

    /**
     * Checks at build time what the settings' types cannot: that a file exists, that a query runs. Changes nothing.
     *
     * @return every problem, in words for the operator, each starting with {@code "<setting key>: "}
     */
    default List<String> check(Settings settings, Path jobDirectory) {
        return List.of();
    }

    /** Called when the job launches or continues, or when the service joins it. */
    default void start(JobContext job) throws IOException {}

    /** Called when the job ends or the service leaves it. Release threads and connections here. */
    default void stop() throws IOException {}
}
