package org.harrow.engine.config;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.harrow.api.plugin.Decision;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/**
 * One item of a list of rules in job.yaml: a name, or a map such as {@code {rule: matches-regex, regex: ..., not: true}}.
 *
 * @param decision replaces whatever the rule answers on a match
 * @param negated whether the entry matches where the rule has no opinion
 * @param parameters values for the rule's own settings, by the last part of their keys
 */
public record RuleEntry(String name, Optional<Decision> decision, boolean negated, Map<String, Object> parameters) {
    /** Stands for all the rules that jobs take without naming them, in their own order. */
    public static final String DEFAULT = "default";

    public static final SettingType<RuleEntry> TYPE = SettingType.structured("rules", RuleEntry::parse);

    public static RuleEntry named(String name) {
        return new RuleEntry(name, Optional.empty(), false, Map.of());
    }

    public boolean isDefault() {
        return name.equals(DEFAULT);
    }

    /** The entry's answer, given the rule's. */
    public Decision apply(Decision answer) {
        if ((answer != Decision.NONE) == negated) {
            return Decision.NONE;
        }
        return decision.orElse(negated ? Decision.ACCEPT : answer);
    }

    /** The parameters under the keys of the settings that they set, checked. */
    public Map<String, Object> settingsAmong(List<Setting<?>> declared) {
        Map<String, Setting<?>> byParameter = new TreeMap<>();
        declared.forEach(setting ->
                byParameter.put(setting.key().substring(setting.key().lastIndexOf('.') + 1), setting));
        Map<String, Object> values = new HashMap<>();
        parameters.forEach((parameter, value) -> {
            Setting<?> setting = byParameter.get(parameter);
            if (setting == null) {
                throw new IllegalArgumentException("the rule " + name + " has no parameter '" + parameter + "'"
                        + Spelling.suggestion(parameter, byParameter.keySet()));
            }
            var _ = setting.parse(value);
            values.put(setting.key(), value);
        });
        return values;
    }

    private static RuleEntry parse(Object value) {
        if (value instanceof String name) {
            return named(name);
        }
        if (!(value instanceof Map<?, ?> map && map.get("rule") instanceof String name)) {
            throw new IllegalArgumentException("a rule is a name, or a map such as {rule: matches-regex, regex: ...}");
        }
        Map<String, Object> parameters = new LinkedHashMap<>();
        map.forEach((key, item) -> parameters.put(key.toString(), item));
        parameters.remove("rule");
        Optional<Decision> decision =
                Optional.ofNullable(parameters.remove("decision")).map(SettingType.choice(Decision.class)::parse);
        boolean negated = SettingType.BOOLEAN.parse(Objects.requireNonNullElse(parameters.remove("not"), "false"));
        return new RuleEntry(name, decision, negated, parameters);
    }
}
