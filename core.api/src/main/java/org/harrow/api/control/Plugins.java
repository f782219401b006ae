package org.harrow.api.control;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The watched plug-ins folder. A service; any thread may call it. */
@ProviderType
public interface Plugins {
    /**
     * Deploys what the folder holds, returns when those bundles have started or failed, and watches it from then on.
     *
     * @param messages gets one line for each deployment, removal and broken drop, on the watcher's thread
     */
    void watch(Path directory, Consumer<String> messages);

    /** Every file in the folder, by name. */
    List<Plugin> list();

    /**
     * A dropped file. Symbolic name and version are "" if it is no bundle.
     *
     * @param problem why it is not active; "" if it is
     */
    record Plugin(Path file, String symbolicName, String version, String problem) {}
}
