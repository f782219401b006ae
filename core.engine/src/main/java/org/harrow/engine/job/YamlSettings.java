package org.harrow.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Setting;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.engine.chain.BuildCheck;
import org.harrow.engine.chain.Offers;
import org.harrow.engine.chain.Privileges;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.state.DurableFiles;

/** Lends the reading, checking and masking of job.yaml to other bundles. */
public record YamlSettings(Offers offers) implements SettingsFormat {
    @Override
    public Map<String, Object> read(String name, InputStream yaml) {
        Map<String, Object> values = new LinkedHashMap<>();
        YamlFile.read(name, yaml).map().forEach((key, value) -> values.put(key.toString(), value));
        return values;
    }

    @Override
    public Map<String, Object> readTemplate(String name, InputStream yaml) {
        JobConfig config = new JobConfig(YamlFile.read(name, yaml), Map.of());
        BuildCheck check = JobBuild.check(new JobFolder(Path.of("").toAbsolutePath()), offers);
        Catalog catalog = check.catalog();
        List<String> problems = new ArrayList<>(check.templateProblems(config));
        Map<String, Object> values = config.values(catalog);
        if (problems.isEmpty()) {
            values.forEach((key, value) -> {
                if (catalog.holdsSecret(key, value)) {
                    problems.add(config.place(catalog, key) + key + ": write its secret as env:NAME or file:PATH");
                }
            });
        }
        if (!problems.isEmpty()) {
            throw new RefusedException(problems);
        }
        return values;
    }

    @Override
    public void write(Path file, String comment, Map<String, Object> values) throws IOException {
        DurableFiles.replacePrivately(file, ("# " + comment + "\n" + YamlFile.dump(values)).getBytes(UTF_8));
    }

    @Override
    public String asText(Object value) {
        return value instanceof String text ? text : YamlFile.dumpOnOneLine(value);
    }

    @Override
    public Declared declare(Collection<? extends Setting<?>> settings) {
        return new Declarations(new Catalog(settings));
    }

    private record Declarations(Catalog catalog) implements Declared {
        @Override
        public List<Setting<?>> all() {
            return catalog.all();
        }

        @Override
        public Optional<Setting<?>> find(String key) {
            return catalog.find(key);
        }

        @Override
        public String unknown(String key) {
            return catalog.unknown(key);
        }

        @Override
        public Map<String, Object> dotted(Map<String, Object> nested) {
            Map<String, Object> values = new LinkedHashMap<>();
            nested.forEach((name, value) -> {
                List<Catalog.Entry> entries = catalog.flatten(Map.of(name, value));
                if (entries.stream().anyMatch(entry -> find(entry.key()).isPresent())) {
                    entries.forEach(entry -> values.put(entry.key(), entry.value()));
                } else {
                    values.put(name, value);
                }
            });
            return values;
        }

        @Override
        public Object typed(String key, Object value) {
            return catalog.typed(key, value);
        }

        @Override
        public Object mask(String key, Object value) {
            return catalog.mask(key, value);
        }

        @Override
        public boolean isPrivileged(String key, Object value) {
            return find(key).isEmpty()
                    || !new Privileges(List.of(), catalog)
                            .changes(Map.of(), Map.of(key, value), YamlFile.parse(key, ""))
                            .isEmpty();
        }
    }
}
