package org.harrow.api.settings;

import java.util.regex.Pattern;

/**
 * One thing that an operator can set. Declare it once, as a constant beside the code that reads it; validation,
 * {@code --set}, live changes and the reference page all come from the declaration.
 *
 * <pre>{@code
 * static final Setting<Duration> TIMEOUT =
 *         Setting.of("thumbnails.timeout", SettingType.DURATION, "30s", "How long one thumbnail may take.");
 * }</pre>
 *
 * <p>Immutable; any thread may use it.
 */
public final class Setting<T> {
    private static final Pattern KEY = Pattern.compile("[a-z0-9-]+(\\.[a-z0-9-]+)*");

    private final String key;
    private final SettingType<T> type;
    private final String defaultText;
    private final T defaultValue;
    private final String description;
    private final boolean privileged;

    private Setting(String key, SettingType<T> type, String defaultText, String description, boolean privileged) {
        if (!KEY.matcher(key).matches()) {
            throw new IllegalArgumentException("setting '" + key + "': a key is lowercase words, dashes and dots");
        }
        this.key = key;
        this.type = type;
        this.defaultText = defaultText;
        this.description = description;
        this.privileged = privileged;
        this.defaultValue = parse(defaultText);
    }

    /** Declares a setting. The default is written as an operator would write it; "" is an empty list, map or option. */
    public static <T> Setting<T> of(String key, SettingType<T> type, String defaultText, String description) {
        return new Setting<>(key, type, defaultText, description, false);
    }

    /** The same setting, marked as able to read files or run code, so that it cannot be set over the web. */
    public Setting<T> privileged() {
        return new Setting<>(key, type, defaultText, description, true);
    }

    /**
     * Reads a value as it comes from YAML: a String, or Lists and Maps of such values.
     *
     * @throws IllegalArgumentException naming this setting and what is wrong with the value
     */
    public T parse(Object value) {
        try {
            return type.parse(value);
        } catch (IllegalArgumentException e) {
            // No cause: failures are explained by their innermost one, which must name the key.
            throw new IllegalArgumentException(key + ": " + e.getMessage());
        }
    }

    public String key() {
        return key;
    }

    public SettingType<T> type() {
        return type;
    }

    public String defaultText() {
        return defaultText;
    }

    public T defaultValue() {
        return defaultValue;
    }

    public String description() {
        return description;
    }

    public boolean isPrivileged() {
        return privileged;
    }

    @Override
    public String toString() {
        return key;
    }
}
