package org.harrow.engine.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;

/** The settings that are declared at one moment, by key. Immutable. */
public final class Catalog {
    /** A value under its dotted key; {@code written} is the key's last part as the document holds it. */
    public record Entry(String key, Object written, Object value) {}

    private final NavigableMap<String, Setting<?>> byKey = new TreeMap<>();

    /** Of two settings with one key, the first counts. */
    public Catalog(Collection<? extends Setting<?>> settings) {
        settings.forEach(setting -> byKey.putIfAbsent(setting.key(), setting));
    }

    public Optional<Setting<?>> find(String key) {
        return Optional.ofNullable(byKey.get(key));
    }

    public List<Setting<?>> all() {
        return List.copyOf(byKey.values());
    }

    /** Walks nested or dotted names down to the declared keys; what matches none is listed too. */
    public List<Entry> flatten(Map<?, ?> nested) {
        List<Entry> entries = new ArrayList<>();
        flatten("", nested, entries);
        return entries;
    }

    /** Words for a key that is not declared. */
    public String unknown(String key) {
        String below = byKey.ceilingKey(key + ".");
        if (below != null && below.startsWith(key + ".")) {
            Set<String> members = byKey.subMap(key + ".", key + "/").keySet();
            return "'" + key + "' is a group of settings, not one; use " + String.join(", ", members);
        }
        return "unknown setting '" + key + "'" + Spelling.suggestion(key, byKey.keySet());
    }

    /** Whether the key starts with a word under which no setting is declared, as an absent plug-in's does. */
    boolean isInUnknownGroup(String key) {
        String group = key.substring(0, key.indexOf('.') + 1);
        return !group.isEmpty() && byKey.keySet().stream().noneMatch(known -> known.startsWith(group));
    }

    /** The value as it may be shown or copied. One that no setting explains is masked whole. */
    public Object mask(String key, Object value) {
        if (key.equals(Sheet.SETTING.key())) {
            // A single sheet may be written without the list around it.
            return value instanceof List<?> sheets
                    ? sheets.stream().map(this::maskSheet).toList()
                    : maskSheet(value);
        }
        try {
            return find(key).map(setting -> setting.type().mask(value)).orElseGet(() -> Secret.maskLiterals(value));
        } catch (IllegalArgumentException _) {
            return Secret.maskLiterals(value);
        }
    }

    /** Whether masking hides anything of the value. A type may reshape a value as it masks it. */
    public boolean holdsSecret(String key, Object value) {
        return find(key).isPresent() && mask(key, value).toString().contains(Secret.MASK);
    }

    /** A value from a command line as it may be stored: {@link #typed}, and masked if it holds a secret. */
    Object storable(String key, Object given) {
        Object value = typed(key, given);
        return holdsSecret(key, value) ? mask(key, value) : value;
    }

    /** A value typed on a command line: lists and maps may be written as in YAML, {@code [a, b]}. */
    public Object typed(String key, Object value) {
        boolean structured =
                find(key).filter(setting -> setting.type().isStructured()).isPresent();
        if (structured && value instanceof String text && (text.startsWith("[") || text.startsWith("{"))) {
            try {
                return YamlFile.parse(key, text).root();
            } catch (RefusedException _) {
                // Then it is one item that happens to start with a bracket, as a regular expression may.
            }
        }
        return value;
    }

    private Object maskSheet(Object sheet) {
        if (!(sheet instanceof Map<?, ?> parts && parts.get("set") instanceof Map<?, ?> set)) {
            return sheet;
        }
        Map<String, Object> values = new LinkedHashMap<>();
        flatten(set).forEach(entry -> values.put(entry.key, mask(entry.key, entry.value)));
        Map<Object, Object> masked = new LinkedHashMap<>(parts);
        masked.put("set", values);
        return masked;
    }

    private void flatten(String prefix, Map<?, ?> nested, List<Entry> entries) {
        nested.forEach((name, value) -> {
            String key = prefix + name;
            boolean emptyGroup =
                    value.equals("") && !byKey.subMap(key + ".", key + "/").isEmpty();
            if (!byKey.containsKey(key) && value instanceof Map<?, ?> inner) {
                flatten(key + ".", inner, entries);
            } else if (byKey.containsKey(key) || !emptyGroup) {
                entries.add(new Entry(key, name, value));
            }
        });
    }
}
