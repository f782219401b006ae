package org.harrow.engine.config;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;

/** The text of a job.yaml with its literal secrets masked in place, and the way back after an edit. Immutable. */
public final class MaskedText {
    /** A key or a value. The path is the same whether the keys above it are written nested or dotted. */
    private record Scalar(String path, String text) {}

    private final YamlFile original;
    private final String text;
    private final YamlFile shown;

    public MaskedText(String name, String written, Catalog catalog) {
        original = YamlFile.parse(name, written);
        IdentityHashMap<Object, String> masks = new IdentityHashMap<>();
        findSecrets(original.map(), catalog, masks);
        text = original.replace(written, masks);
        shown = YamlFile.parse(name, text);
    }

    public String text() {
        return text;
    }

    public YamlFile file() {
        return shown;
    }

    /**
     * The edited text with the secrets back. A mask stands for a secret only under the key where it was shown: moved or
     * aliased to another, it would bring the secret into the open.
     */
    public String restore(YamlFile edited, String editedText) {
        Map<Scalar, Deque<String>> hidden = new HashMap<>();
        List<Scalar> masked = scalars(shown);
        List<Scalar> plain = scalars(original);
        for (int i = 0; i < masked.size(); i++) {
            if (masked.get(i).text.contains(Secret.MASK)) {
                hidden.computeIfAbsent(masked.get(i), _ -> new ArrayDeque<>()).add(plain.get(i).text);
            }
        }
        IdentityHashMap<Object, String> secrets = new IdentityHashMap<>();
        for (Scalar scalar : scalars(edited)) {
            if (scalar.text.contains(Secret.MASK)) {
                String secret = hidden.getOrDefault(scalar, new ArrayDeque<>()).poll();
                if (secret == null) {
                    throw new RefusedException(edited.place(scalar.text) + Secret.MASK
                            + " stands for a secret only where it was shown; put it back, or write the value in full");
                }
                secrets.put(scalar.text, secret);
            }
        }
        return edited.replace(editedText, secrets);
    }

    private static void findSecrets(Map<?, ?> settings, Catalog catalog, IdentityHashMap<Object, String> masks) {
        for (Catalog.Entry entry : catalog.flatten(settings)) {
            if (!entry.key().equals(Sheet.SETTING.key())) {
                compare(entry.value(), catalog.mask(entry.key(), entry.value()), masks);
                continue;
            }
            for (Object sheet : entry.value() instanceof List<?> sheets ? sheets : List.of(entry.value())) {
                if (sheet instanceof Map<?, ?> parts && parts.get("set") instanceof Map<?, ?> set) {
                    findSecrets(set, catalog, masks);
                } else {
                    compare(sheet, Secret.MASK, masks);
                }
            }
        }
    }

    /** Where a type has reshaped a value past recognition as it masked it, all of the value is hidden. */
    private static void compare(Object value, Object masked, IdentityHashMap<Object, String> masks) {
        if (!masked.toString().contains(Secret.MASK)) {
            return;
        }
        if (value instanceof List<?> items) {
            List<?> twins = masked instanceof List<?> list && list.size() == items.size() ? list : List.of();
            for (int i = 0; i < items.size(); i++) {
                compare(items.get(i), twins.isEmpty() ? Secret.MASK : twins.get(i), masks);
            }
        } else if (masked instanceof List<?> one && one.size() == 1) {
            compare(value, one.getFirst(), masks);
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> {
                Object twin = masked instanceof Map<?, ?> twins ? twins.get(key) : null;
                compare(item, twin == null ? Secret.MASK : twin, masks);
            });
        } else if (!value.equals("")) {
            masks.put(value, masked instanceof String part ? part : Secret.MASK);
        }
    }

    private static List<Scalar> scalars(YamlFile file) {
        List<Scalar> scalars = new ArrayList<>();
        collect("", file.root(), scalars);
        return scalars;
    }

    private static void collect(String path, Object value, List<Scalar> scalars) {
        switch (value) {
            case List<?> list -> list.forEach(item -> collect(path + "[]", item, scalars));
            case Map<?, ?> map ->
                map.forEach((key, item) -> {
                    collect("key in " + path, key, scalars);
                    collect(path + "." + key, item, scalars);
                });
            default -> scalars.add(new Scalar(path, value.toString()));
        }
    }
}
