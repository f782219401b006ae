package org.harrow.engine.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.api.settings.SettingType;

/**
 * A job's configuration as written: job.yaml, and the overrides from the command line and the shell. What it means
 * depends on the services present, so it is read against a {@link Catalog} each time that they change. Immutable.
 */
public record JobConfig(YamlFile file, Map<String, Object> overrides) {
    public static final String EXCLUDE = "scope.exclude";

    public JobConfig with(Map<String, Object> more) {
        Map<String, Object> merged = new LinkedHashMap<>(overrides);
        merged.putAll(more);
        return new JobConfig(file, merged);
    }

    /** The patterns of {@link #EXCLUDE}, followed by those among {@code more} that it lacks. */
    public List<String> excludesAnd(List<String> more, Catalog catalog) {
        List<String> own = SettingType.TEXT.list().parse(values(catalog).getOrDefault(EXCLUDE, ""));
        return Stream.concat(own.stream(), more.stream()).distinct().toList();
    }

    /** The values of job.yaml alone, by dotted key. */
    public Map<String, Object> fileValues(Catalog catalog) {
        Map<String, Object> values = new LinkedHashMap<>();
        catalog.flatten(file.map()).forEach(entry -> values.put(entry.key(), entry.value()));
        return values;
    }

    /** The effective values, by dotted key; they are not checked. */
    public Map<String, Object> values(Catalog catalog) {
        Map<String, Object> values = fileValues(catalog);
        overrides.forEach((key, value) -> values.put(key, catalog.typed(key, value)));
        return values;
    }

    public Map<String, Object> maskedValues(Catalog catalog) {
        Map<String, Object> values = values(catalog);
        values.replaceAll(catalog::mask);
        return values;
    }

    /** Such as {@code "job.yaml:12: "}, or "" for a key that is not from the file. */
    public String place(Catalog catalog, String key) {
        return catalog.flatten(file.map()).stream()
                .filter(entry -> entry.key().equals(key) && !overrides.containsKey(key))
                .map(entry -> file.place(entry.written()))
                .findFirst()
                .orElse("");
    }
}
