package org.harrow.heritrix.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.BeanFile;
import org.harrow.heritrix.beans.Property;
import org.harrow.heritrix.beans.Value;
import org.harrow.heritrix.translate.Translator;

/** A job file with its secrets masked in place, and the way back. All other bytes stay as they are. Immutable. */
public final class MaskedBeans {
    private final String name;
    private final String stored;
    private final List<Spots.Spot> secrets;
    private final String shown;

    /** Throws RefusedException if the file has a secret in a form that cannot be masked. */
    public MaskedBeans(String name, byte[] content) {
        this.name = name;
        stored = text(content);
        secrets = Spots.in(stored);
        shown = masked(stored);
        if (!isSafe()) {
            throw new RefusedException(name + " seems to hold a password that cannot be masked, so it is open only on"
                    + " the machine itself.");
        }
    }

    /** For a line of a list or an action file, which is not masked. */
    public static boolean seemsSecret(String line) {
        return !Spots.in(line).isEmpty();
    }

    public boolean hidesSecrets() {
        return !secrets.isEmpty();
    }

    public byte[] shown() {
        return bytes(shown);
    }

    /**
     * The edited file with the secrets back. A mask stands for a secret only in the setting where it was shown: in any
     * other it could bring the secret into the open, or send it to another site. Throws RefusedException then.
     */
    public byte[] restore(byte[] edit) {
        String edited = text(edit);
        Map<String, Deque<String>> hidden = new HashMap<>();
        secrets.forEach(spot ->
                hidden.computeIfAbsent(spot.label(), _ -> new ArrayDeque<>()).add(content(stored, spot)));
        List<Spots.Spot> masks =
                Spots.in(edited).stream().filter(spot -> isMask(edited, spot)).toList();
        if (masks.isEmpty()) {
            return edit;
        }
        String restored = Spots.replace(edited, masks, spot -> {
            String secret =
                    hidden.getOrDefault(spot.label(), new ArrayDeque<>()).poll();
            if (secret == null) {
                throw moved();
            }
            return secret;
        });
        try {
            Set<Effect> added = effects(restored);
            added.removeAll(effects(edited));
            if (effects(stored).containsAll(added) && masked(restored).equals(masked(edited))) {
                return bytes(restored);
            }
        } catch (RefusedException _) {
            // Its words could quote a secret.
        }
        throw moved();
    }

    private RefusedException moved() {
        return new RefusedException(name + ": " + Secret.MASK + " stands for a secret only where it was shown");
    }

    /** The parser reads escapes and encodings that the search of the text does not, so it has the last word. */
    private boolean isSafe() {
        try {
            return new BeanFile(name, shown()).beans().stream().allMatch(bean -> isMasked(bean, false));
        } catch (RefusedException _) {
            return secrets.isEmpty()
                    && !Spots.SECRET_NAME.matcher(stored.replace("\0", "")).find();
        }
    }

    private static boolean isMasked(Value value, boolean secret) {
        return switch (value) {
            case Value.Text(String text)
            when secret -> !Spots.isLiteral(text.strip()) || text.strip().equals(Secret.MASK);
            case Value.Text(String text) -> Spots.in(text).stream().allMatch(spot -> isMask(text, spot));
            case Value.Items(List<Value> items) -> items.stream().allMatch(item -> isMasked(item, secret));
            case Value.Entries(Map<String, Property> entries) -> areMasked(entries.values(), secret);
            case Bean bean -> areMasked(bean.properties(), secret);
            case Value.Ref _ -> true;
        };
    }

    private static boolean areMasked(Collection<Property> properties, boolean secret) {
        return properties.stream()
                .allMatch(property -> isMasked(
                        property.value(),
                        secret || Spots.SECRET_NAME.matcher(property.name()).find()));
    }

    /** A piece of text that comes of a file, and where it goes. */
    private record Effect(String path, String text) {}

    private Set<Effect> effects(String document) {
        Set<Effect> effects = new HashSet<>();
        BiConsumer<String, String> add = (path, text) -> effects.add(new Effect(path, text));
        var translation = Translator.translate(name, bytes(document), list -> {
            add.accept("list", list);
            return "";
        });
        collect("setting", translation.values(), add);
        collect("problem", translation.problems(), add);
        collect("note", translation.notes(), add);
        return effects;
    }

    private static void collect(String path, Object value, BiConsumer<String, String> add) {
        switch (value) {
            case Map<?, ?> map -> map.forEach((key, item) -> collect(path + "/" + key, item, add));
            case List<?> items -> {
                // A seed may move in its list. A password may not move to the next login.
                for (int i = 0; i < items.size(); i++) {
                    collect(items.get(i) instanceof Map ? path + "/" + i : path, items.get(i), add);
                }
            }
            default -> add.accept(path, value.toString());
        }
    }

    private static String masked(String text) {
        return Spots.replace(text, Spots.in(text), _ -> Secret.MASK);
    }

    private static boolean isMask(String text, Spots.Spot spot) {
        return content(text, spot).equals(Secret.MASK);
    }

    private static String content(String text, Spots.Spot spot) {
        return text.substring(spot.start(), spot.end());
    }

    private static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
