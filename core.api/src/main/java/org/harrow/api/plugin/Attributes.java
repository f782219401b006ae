package org.harrow.api.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@link Attribute} values of a candidate or an outlink. Immutable. */
public record Attributes(List<Entry> entries) {
    public static final Attributes NONE = new Attributes(List.of());

    /** One value, as it is stored. */
    public record Entry(String name, Attribute.Inheritance inheritance, String text) {}

    public Attributes {
        entries = List.copyOf(entries);
    }

    public <T> Optional<T> get(Attribute<T> attribute) {
        for (Entry entry : entries) {
            if (entry.name.equals(attribute.name())) {
                return Optional.of(attribute.reader().apply(entry.text));
            }
        }
        return Optional.empty();
    }

    public boolean isSet(Attribute<Boolean> flag) {
        return !entries.isEmpty() && get(flag).orElse(false);
    }

    public <T> Attributes with(Attribute<T> attribute, T value) {
        return with(new Attributes(List.of(new Entry(attribute.name(), attribute.inheritance(), value.toString()))));
    }

    /** These values and the others, which win. */
    public Attributes with(Attributes others) {
        if (others.entries.isEmpty() || entries.isEmpty()) {
            return entries.isEmpty() ? others : this;
        }
        List<Entry> merged = new ArrayList<>(entries);
        for (Entry other : others.entries) {
            merged.removeIf(entry -> entry.name.equals(other.name));
            merged.add(other);
        }
        return new Attributes(merged);
    }

    Attributes inheritedOver(Hop hop) {
        if (entries.isEmpty()) {
            return this;
        }
        List<Entry> inherited = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            if (entry.inheritance == Attribute.Inheritance.DESCENDANTS
                    || (entry.inheritance == Attribute.Inheritance.REDIRECTS && hop == Hop.REDIRECT)) {
                inherited.add(entry);
            }
        }
        return inherited.size() == entries.size() ? this : new Attributes(inherited);
    }
}
