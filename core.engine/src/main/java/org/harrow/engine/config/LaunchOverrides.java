package org.harrow.engine.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.state.DurableFiles;

/**
 * A launch's {@code overrides.yaml}: what the command line and the shell changed. Harrow never rewrites an operator's
 * job.yaml, so each override notes the value that it replaced there, and lapses when that value is edited.
 */
public record LaunchOverrides(Path launchDirectory) {
    private static final String HEADER =
            "# Changes to job.yaml for this launch. Editing a setting there undoes its change here.\n";
    private static final String VERSION = "1";

    /** The overrides that still hold against this job.yaml. */
    public Map<String, Object> load(JobConfig config, Catalog catalog) throws IOException {
        Map<String, Object> overrides = new LinkedHashMap<>();
        if (!Files.exists(file())) {
            return overrides;
        }
        Map<?, ?> stored = YamlFile.read(file()).map();
        if (!VERSION.equals(stored.get("format")) || !(stored.get("settings") instanceof Map<?, ?> settings)) {
            throw new RefusedException(file() + " is not in format " + VERSION + ", the one that this Harrow reads");
        }
        Map<String, Object> written = config.fileValues(catalog);
        settings.forEach((key, change) -> {
            if (change instanceof Map<?, ?> parts
                    && parts.containsKey("value")
                    && replaced(key.toString(), written, catalog).equals(parts.get("replaces"))) {
                overrides.put(key.toString(), parts.get("value"));
            }
        });
        return overrides;
    }

    public void save(JobConfig config, Catalog catalog) throws IOException {
        Map<String, Object> written = config.fileValues(catalog);
        Map<String, Object> settings = new LinkedHashMap<>();
        config.overrides().forEach((key, given) -> {
            Object stored = catalog.storable(key, given);
            if (!stored.equals(written.get(key))) {
                settings.put(key, new TreeMap<>(Map.of("value", stored, "replaces", replaced(key, written, catalog))));
            }
        });
        if (settings.isEmpty()) {
            Files.deleteIfExists(file());
        } else {
            String text = HEADER + YamlFile.dump(new TreeMap<>(Map.of("format", VERSION, "settings", settings)));
            DurableFiles.replace(file(), text.getBytes(UTF_8));
        }
    }

    private static Object replaced(String key, Map<String, Object> written, Catalog catalog) {
        return written.containsKey(key) ? catalog.mask(key, written.get(key)) : "";
    }

    private Path file() {
        return launchDirectory.resolve("overrides.yaml");
    }
}
