package org.harrow.fetch.auth;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;

/** Reads the entries of the settings that hold credentials. No message quotes a value, which may be a secret. */
final class Entries {
    private final Map<?, ?> fields;

    private Entries(Map<?, ?> fields) {
        this.fields = fields;
    }

    /** A list of maps with these keys, of which only the value under {@code secretKey} is masked. */
    static <T> SettingType<List<T>> type(
            String name, List<String> keys, String secretKey, Function<Entries, T> reader) {
        return SettingType.structured(name, value -> {
                    if (!(value instanceof Map<?, ?> fields)
                            || !fields.keySet().stream().allMatch(keys::contains)) {
                        throw new IllegalArgumentException("expected a map with the keys " + String.join(", ", keys));
                    }
                    return reader.apply(new Entries(fields));
                })
                .maskedBy(value -> {
                    if (!(value instanceof Map<?, ?> fields)) {
                        return Secret.maskLiterals(value);
                    }
                    Map<Object, Object> masked = new LinkedHashMap<>(fields);
                    masked.computeIfPresent(secretKey, (_, secret) -> Secret.maskLiterals(secret));
                    return masked;
                })
                .list();
    }

    /** A URL without a scheme is https: secrets go over plain HTTP only where the operator has written that. */
    static WebUrl url(String text) {
        WebUrl url = WebUrl.parseTyped(text.contains("://") ? text : "https://" + text.strip());
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            throw new IllegalArgumentException("the URL " + url + " must not hold a user name or password");
        }
        return url.withoutFragment();
    }

    static String origin(String text) {
        WebUrl url = url(text);
        if (!url.requestTarget().equals("/")) {
            throw new IllegalArgumentException("an origin has no path: write " + url.origin());
        }
        return url.origin();
    }

    boolean has(String key) {
        return fields.containsKey(key);
    }

    <T> T get(String key, SettingType<T> type) {
        Object value = fields.get(key);
        if (value == null) {
            throw new IllegalArgumentException("'" + key + "' is missing");
        }
        return type.parse(value);
    }
}
