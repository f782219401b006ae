package org.harrow.engine.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;

/** Finds the unknown keys and bad values of a configuration, each with its line. */
public final class ConfigCheck {
    private static final String OF_A_PLUGIN =
            " A plug-in's setting needs the plug-in deployed, or named in services.use, and must be in its settings().";

    private final JobConfig config;
    private final Catalog catalog;
    private final Predicate<String> expected;
    private final Predicate<String> jobWide;
    private final List<String> problems = new ArrayList<>();
    private final Map<String, Object> sound = new HashMap<>();

    /**
     * Checks the configuration.
     *
     * @param expected the keys that may be undeclared, since their service is yet to arrive
     * @param jobWide the keys that a sheet cannot set
     */
    public ConfigCheck(JobConfig config, Catalog catalog, Predicate<String> expected, Predicate<String> jobWide) {
        this.config = config;
        this.catalog = catalog;
        this.expected = expected;
        this.jobWide = jobWide;
        Set<String> given = new HashSet<>();
        for (Catalog.Entry entry : catalog.flatten(config.file().map())) {
            if (!given.add(entry.key())) {
                problems.add(place(entry) + "'" + entry.key() + "' is given twice");
            } else if (!config.overrides().containsKey(entry.key())) {
                checkJobValue(entry);
            }
        }
        config.overrides()
                .forEach((key, value) -> checkJobValue(new Catalog.Entry(key, key, catalog.typed(key, value))));
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** The values that have no problem, for the checks that follow. */
    public Settings soundSettings() {
        return Settings.of(sound);
    }

    private void checkJobValue(Catalog.Entry entry) {
        if (!check(entry)) {
            return;
        }
        sound.put(entry.key(), entry.value());
        if (entry.key().equals(Sheet.SETTING.key())) {
            for (Sheet sheet : Sheet.SETTING.parse(entry.value())) {
                catalog.flatten(sheet.values()).forEach(this::checkSheetValue);
            }
        }
    }

    private void checkSheetValue(Catalog.Entry entry) {
        if (check(entry) && jobWide.test(entry.key())) {
            problems.add(place(entry) + entry.key() + " holds for the whole job, so a sheet cannot set it");
        }
    }

    private boolean check(Catalog.Entry entry) {
        Setting<?> setting = catalog.find(entry.key()).orElse(null);
        if (setting == null) {
            if (!expected.test(entry.key())) {
                problems.add(place(entry)
                        + catalog.unknown(entry.key())
                        + (catalog.isInUnknownGroup(entry.key()) ? OF_A_PLUGIN : ""));
            }
            return false;
        }
        Optional<String> problem = problem(setting, entry.value());
        if (problem.isPresent()) {
            problems.add(placeOfBadItem(setting, entry) + problem.get());
        } else if (!entry.key().equals(Sheet.SETTING.key())
                && entry.value().toString().contains(Secret.MASK)) {
            problems.add(place(entry) + entry.key() + ": its secret was given on the command line and is not stored;"
                    + " give it again, or write it as env:NAME or file:PATH");
        }
        return problem.isEmpty();
    }

    private String placeOfBadItem(Setting<?> setting, Catalog.Entry entry) {
        if (entry.value() instanceof List<?> items) {
            for (Object item : items) {
                if (problem(setting, List.of(item)).isPresent()) {
                    return config.file().place(item);
                }
            }
        }
        return place(entry);
    }

    private String place(Catalog.Entry entry) {
        return config.file().place(entry.written());
    }

    /** What is wrong with a value, if anything. */
    public static Optional<String> problem(Setting<?> setting, Object value) {
        try {
            var _ = setting.parse(value);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
