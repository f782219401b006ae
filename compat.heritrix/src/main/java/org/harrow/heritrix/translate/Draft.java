package org.harrow.heritrix.translate;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.BeanFile;
import org.harrow.heritrix.beans.Property;

/** The settings of a job or of one sheet as they are gathered, with all that is to be said of the file. */
final class Draft {
    final BeanFile file;
    final Map<String, Object> values = new LinkedHashMap<>();
    final Map<String, Integer> lines = new HashMap<>();
    final Set<String> problems;
    final Set<String> notes;

    Draft(BeanFile file) {
        this(file, new LinkedHashSet<>(file.problems()), new LinkedHashSet<>());
    }

    private Draft(BeanFile file, Set<String> problems, Set<String> notes) {
        this.file = file;
        this.problems = problems;
        this.notes = notes;
    }

    /** One with settings of its own, whose problems and notes are this one's. */
    Draft forSheet() {
        return new Draft(file, problems, notes);
    }

    void set(String key, Object value, int line) {
        values.put(key, value);
        if (line > 0) {
            lines.put(key, line);
        }
    }

    void append(String key, List<?> items, int line) {
        if (!items.isEmpty()) {
            List<?> before = values.get(key) instanceof List<?> list ? list : List.of();
            set(key, Stream.concat(before.stream(), items.stream()).toList(), line);
        }
    }

    void put(String key, String name, String value, int line) {
        Map<Object, Object> map = new LinkedHashMap<>(values.get(key) instanceof Map<?, ?> before ? before : Map.of());
        map.put(name, value);
        set(key, map, line);
    }

    void note(Bean bean, String words) {
        notes.add(file.place(bean.line()) + bean.name() + ": " + words);
    }

    void note(Bean bean, Property property, String words) {
        notes.add(file.place(property.line()) + bean.name() + "." + property.name() + ": " + words);
    }

    /** Runs one step, whose IllegalArgumentException becomes a problem with the bean's name. */
    void attempt(Bean bean, Runnable step) {
        attempt(bean.name(), bean.line(), step);
    }

    void attempt(Bean bean, Property property, Runnable step) {
        attempt(bean.name() + "." + property.name(), property.line(), step);
    }

    private void attempt(String name, int line, Runnable step) {
        try {
            step.run();
        } catch (IllegalArgumentException e) {
            problems.add(file.place(line) + name + ": " + e.getMessage());
        }
    }

    /** Makes a problem of each property that is not among those that the caller has read. */
    void allowOnly(Bean bean, Collection<String> known) {
        bean.properties().stream()
                .filter(property -> !known.contains(property.name()))
                .forEach(property -> attempt(bean, property, () -> {
                    throw untranslatable("this property");
                }));
    }

    static IllegalArgumentException untranslatable(String what) {
        return new IllegalArgumentException(
                what + " cannot be translated, and could change what is crawled or written");
    }
}
