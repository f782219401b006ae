package org.harrow.api.control;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.harrow.api.settings.ContainerService;
import org.osgi.annotation.versioning.ProviderType;

/** Keeps the settings of the {@link ContainerService}s. A service, which {@code harrow serve} opens, starts and stops. */
@ProviderType
public interface ContainerSettings {
    /** The configuration in Configuration Admin that has each setting's value as text. Updating it changes them. */
    String PID = "org.harrow.container";

    /**
     * Reads the stored values. A store that cannot be used is a message, and no refusal.
     *
     * @param given values from the command line, which are stored too; a bad one is a {@link RefusedException}
     * @param messages gets a line for each failure, on any thread
     */
    void open(Path jobsDirectory, Map<String, String> given, Consumer<String> messages);

    /** Configures the services, and those that arrive later. It does not wait for them. */
    void start();

    /** Stops the services, and waits a limited time for that. */
    void stop();
}
