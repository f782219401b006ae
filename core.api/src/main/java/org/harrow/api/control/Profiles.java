package org.harrow.api.control;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The templates that jobs start from: those of a folder, and those of bundles. A service; any thread may call it. */
@ProviderType
public interface Profiles {
    /** The manifest header that names the folder of a bundle's profiles. */
    String HEADER = "Harrow-Profiles";

    /** Takes the profiles of this folder too. It need not exist. */
    void use(Path directory);

    /** Reports the broken profiles, and from then on, on a thread of its own, each one that comes, changes or goes. */
    void watch(Consumer<String> messages);

    /** The names of those that can be used, in order. */
    List<String> names();

    /**
     * The profile as it is now: YAML values by dotted key.
     *
     * @throws RefusedException if there is none of that name, or it is broken
     */
    Map<String, Object> values(String name);
}
