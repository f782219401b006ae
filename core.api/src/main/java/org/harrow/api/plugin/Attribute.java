package org.harrow.api.plugin;

import java.util.function.Function;

/**
 * A typed key for a value that travels with a {@link Candidate}. Values are stored as text in the frontier, so they
 * survive a restart and a swap of the plug-in; keep names and values short. Immutable.
 *
 * @param reader the inverse of the value's {@code toString()}
 */
public record Attribute<T>(String name, Inheritance inheritance, Function<String, T> reader) {
    /** Fetch the URI even if it has been seen. */
    public static final Attribute<Boolean> FORCE_FETCH = flag("force", Inheritance.NONE);
    /** The URI was named as a sitemap, by robots.txt or a sitemap index. */
    public static final Attribute<Boolean> SITEMAP = flag("sitemap", Inheritance.REDIRECTS);
    /** A prerequisite that is given up after the usual attempts, where another would park its host. */
    public static final Attribute<Boolean> DISPENSABLE = flag("dispensable", Inheritance.REDIRECTS);

    /** Which of a URI's outlinks get the value too. */
    public enum Inheritance {
        NONE,
        REDIRECTS,
        DESCENDANTS
    }

    public static Attribute<String> text(String name, Inheritance inheritance) {
        return new Attribute<>(name, inheritance, Function.identity());
    }

    public static Attribute<Long> number(String name, Inheritance inheritance) {
        return new Attribute<>(name, inheritance, Long::valueOf);
    }

    public static Attribute<Boolean> flag(String name, Inheritance inheritance) {
        return new Attribute<>(name, inheritance, Boolean::valueOf);
    }
}
