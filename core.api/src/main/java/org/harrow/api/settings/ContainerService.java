package org.harrow.api.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A part of {@code harrow serve} that has settings of the container's, as opposed to a job's. Register it as a service:
 * its settings are then stored, listed by {@code config} and changed by {@code config-set}. Services may share a setting.
 *
 * <p>{@link #configure} and {@link #stop} are called one at a time, on a thread that is the service's own, so they may
 * wait for a database. Outside {@code harrow serve} they are never called.
 */
@ConsumerType
public interface ContainerService {
    /** Always the same list. Asked before anything else. */
    List<Setting<?>> settings();

    /**
     * Checks what the settings' types cannot, before a change is accepted. Quick, from any thread; changes nothing.
     *
     * @return every problem, in words for the operator, each starting with {@code "<setting key>: "}
     */
    default List<String> check(Settings settings, Path jobsDirectory) {
        return List.of();
    }

    /**
     * Called once, before the first {@link #configure}.
     *
     * @param messages shows the operator a line, above the shell's prompt if there is one. Any thread may call it.
     */
    default void reportTo(Consumer<String> messages) {}

    /**
     * Called first when the container serves its jobs, or when the service arrives, and again whenever one of its settings
     * has changed. The first call already has the stored values. An exception's message is shown to the operator, so it
     * must hold no secret; the call is then repeated at the next change only.
     *
     * @param jobsDirectory against which paths and secrets' files are resolved
     */
    void configure(Settings settings, Path jobsDirectory) throws IOException;

    /** Called after the last {@link #configure}: before the container ends its crawls, or when the service leaves. */
    default void stop() throws IOException {}
}
