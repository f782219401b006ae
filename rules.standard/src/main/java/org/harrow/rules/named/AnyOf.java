package org.harrow.rules.named;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** A rule with one required parameter, a value or a list of them, that matches if any of the values does. */
abstract class AnyOf<T> implements Condition {
    private final Setting<List<T>> values;

    AnyOf(String rule, String parameter, SettingType<T> type, String description) {
        values = Setting.of("rules." + rule + "." + parameter, type.list(), "", description);
    }

    abstract boolean matches(Visit visit, T value);

    @Override
    public List<Setting<?>> settings() {
        return List.of(values);
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return settings.get(values).isEmpty() ? List.of(values.key() + ": the rule needs a value here") : List.of();
    }

    @Override
    public boolean matches(Visit visit) {
        return firstMatch(visit).isPresent();
    }

    @Override
    public String explain(Visit visit) {
        return firstMatch(visit).map(value -> "matches '" + value + "'").orElse("");
    }

    List<T> values(Visit visit) {
        return visit.settings().get(values);
    }

    private Optional<T> firstMatch(Visit visit) {
        for (T value : values(visit)) {
            if (matches(visit, value)) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }
}
