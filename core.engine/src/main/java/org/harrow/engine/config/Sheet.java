package org.harrow.engine.config;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.Surt;

/**
 * Settings for the URIs that match a SURT prefix, that its rules accept, or whose seed names it.
 *
 * @param values as written: nested or dotted
 */
public record Sheet(String name, List<String> prefixes, List<RuleEntry> rules, Map<?, ?> values) {
    public static final Setting<List<Sheet>> SETTING = Setting.of(
            "sheets",
            SettingType.structured("sheets", Sheet::parse).list(),
            "",
            "Settings for some URIs only. A sheet has `set`, and applies where `match` (sites, folders or SURT prefixes)"
                    + " or `rules` say so, or to seeds that give its `name`. Longer prefixes win over shorter ones, rules"
                    + " over prefixes, and a seed's own sheet and options over both.");

    private static final List<String> PARTS = List.of("name", "match", "rules", "set");

    private static Sheet parse(Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            throw new IllegalArgumentException("a sheet is a map such as {match: [example.org/shop/], set: {...}}");
        }
        for (Object part : map.keySet()) {
            if (!PARTS.contains(part.toString())) {
                throw new IllegalArgumentException(
                        "a sheet has no part '" + part + "'" + Spelling.suggestion(part.toString(), PARTS));
            }
        }
        if (!(map.get("set") instanceof Map<?, ?> values) || map.size() < 2) {
            throw new IllegalArgumentException("a sheet needs 'set: {...}', and one of match, rules and name");
        }
        return new Sheet(
                SettingType.TEXT.parse(part(map, "name")),
                SettingType.scalar("prefix", Surt::prefixOf).list().parse(part(map, "match")),
                RuleEntry.TYPE.list().parse(part(map, "rules")),
                values);
    }

    private static Object part(Map<?, ?> map, String name) {
        return Objects.requireNonNullElse(map.get(name), "");
    }
}
