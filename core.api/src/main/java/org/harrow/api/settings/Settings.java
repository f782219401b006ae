package org.harrow.api.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Values for settings: those of a job, or those of one URI after its sheets and its seed's options. Immutable, and cheap
 * to read for every URI, from any thread. A live change makes a new instance.
 */
public final class Settings {
    private final Map<String, Object> written;
    private final Map<Setting<?>, Object> parsed = new ConcurrentHashMap<>();

    private Settings(Map<String, Object> written) {
        this.written = written;
    }

    /** From dotted keys and YAML values: Strings, or Lists and Maps of such values. */
    public static Settings of(Map<String, ?> written) {
        return new Settings(Map.copyOf(written));
    }

    /** The value, or the setting's default. */
    @SuppressWarnings("unchecked") // Each value was parsed by the setting that is its key.
    public <T> T get(Setting<T> setting) {
        Object value = written.get(setting.key());
        if (value == null) {
            return setting.defaultValue();
        }
        Object known = parsed.get(setting);
        return (T) (known != null ? known : parsed.computeIfAbsent(setting, _ -> setting.parse(value)));
    }

    /** These settings with some values replaced. */
    public Settings with(Map<String, ?> overrides) {
        Map<String, Object> merged = new HashMap<>(written);
        merged.putAll(overrides);
        return new Settings(merged);
    }
}
