package org.harrow.heritrix.beans;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A bean's definition. Two beans are equal only if they are the same one. */
public final class Bean implements Value {
    private final String id;
    private final String className;
    private final int line;
    private final Map<String, Property> properties = new LinkedHashMap<>();

    Bean(String id, String className, int line) {
        this.id = id;
        this.className = className;
        this.line = line;
    }

    /** The simple name of a class of Heritrix or Spring. Any other keeps its package, and so matches none of them. */
    public String type() {
        boolean known = className.startsWith("org.archive.") || className.startsWith("org.springframework.");
        return known ? className.substring(className.lastIndexOf('.') + 1) : className;
    }

    public String className() {
        return className;
    }

    public int line() {
        return line;
    }

    public Collection<Property> properties() {
        return properties.values();
    }

    public Optional<Property> find(String name) {
        return Optional.ofNullable(properties.get(name));
    }

    public String text(String name, String otherwise) {
        return find(name).map(Property::text).orElse(otherwise);
    }

    public boolean flag(String name, boolean otherwise) {
        return find(name).map(Property::flag).orElse(otherwise);
    }

    public List<Property> items(String name) {
        return find(name).map(Property::items).orElse(List.of());
    }

    /** Spring takes {@code MaxHops} for {@code maxHops}. */
    void put(String name, Value value, int at) {
        String key = name.isEmpty() ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
        properties.put(key, new Property(key, value, at));
    }

    /** Its id, or else its type. */
    public String name() {
        return id.isEmpty() ? type() : id;
    }
}
