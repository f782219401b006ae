package org.harrow.heritrix.translate;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;

/** What becomes of one property. It throws IllegalArgumentException with the reason why nothing can. */
@FunctionalInterface
interface Mapping {
    /** For a property that the code for its bean reads, or that only wires beans together. */
    Mapping ELSEWHERE = (_, _, _) -> {};

    Mapping HARMLESS = (bean, property, draft) -> draft.note(bean, property, "ignored");

    void apply(Bean bean, Property property, Draft draft);

    static Mapping to(String key, Function<Property, Object> value) {
        return (_, property, draft) -> draft.set(key, value.apply(property), property.line());
    }

    static Mapping text(String key) {
        return to(key, Property::text);
    }

    /** A number in some unit. In Heritrix, as here, a limit of 0 or less is none. */
    static Mapping amount(String key, String unit) {
        return to(key, property -> Math.max(0, property.number()) + unit);
    }

    static Mapping entry(String key, String name) {
        return (_, property, draft) -> {
            if (!property.isEmpty()) {
                draft.put(key, name, property.text(), property.line());
            }
        };
    }

    /** For a property that Harrow has no setting for: it works as with one of these values. */
    static Mapping only(String... values) {
        return (_, property, _) -> {
            List<String> given = property.isEmpty() ? List.of("") : property.texts();
            if (given.size() > 1 || Stream.of(values).noneMatch(given.getFirst()::equalsIgnoreCase)) {
                throw Draft.untranslatable("any value but '" + values[0] + "'");
            }
        };
    }

    /** Adds a note, unless the value turns the matter off. */
    default Mapping noting(String words) {
        return (bean, property, draft) -> {
            apply(bean, property, draft);
            if (!List.of("", "0", "-1").contains(property.text())) {
                draft.note(bean, property, words);
            }
        };
    }
}
