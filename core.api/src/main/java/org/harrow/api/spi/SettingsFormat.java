package org.harrow.api.spi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Setting;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The engine's way with job.yaml, for other files of settings. Values are as YAML has them: Strings, or Lists and Maps of
 * such values. A service; any thread may call it. A {@link RefusedException} names the file and the line.
 */
@ProviderType
public interface SettingsFormat {
    /** A document's own names and values, unchecked. {@code name} is what refusals call the file. */
    Map<String, Object> read(String name, InputStream yaml);

    /**
     * The values of a template for jobs, by dotted key. They are checked as far as that needs no job's folder, and a
     * literal secret is refused, since a generated job.yaml would not hold it.
     */
    Map<String, Object> readTemplate(String name, InputStream yaml);

    /** Leaves the file, which only its owner can read, with its old content or the new, also after a power cut. */
    void write(Path file, String comment, Map<String, Object> values) throws IOException;

    /** A value on one line, as {@link Declared#typed} reads it. */
    String asText(Object value);

    /** Of two settings with one key, the first counts. */
    Declared declare(Collection<? extends Setting<?>> settings);

    /** Some settings, by key. Immutable. */
    @ProviderType
    interface Declared {
        List<Setting<?>> all();

        Optional<Setting<?>> find(String key);

        /** Words for a key that is not declared, with the one that was probably meant. */
        String unknown(String key);

        /** The values with nested names joined to dotted keys. What holds no declared key stays as it is. */
        Map<String, Object> dotted(Map<String, Object> nested);

        /** A value typed on a command line, where lists and maps are written {@code [a, b]} and {@code {k: v}}. */
        Object typed(String key, Object value);

        /** The value as it may be shown. One that no setting explains is masked whole. */
        Object mask(String key, Object value);

        /** Whether a web user may neither give nor remove this value. */
        boolean isPrivileged(String key, Object value);
    }
}
