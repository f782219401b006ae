package org.harrow.heritrix.beans;

import java.util.List;
import java.util.Map;

/** What a property holds. Overrides change lists and maps in place. */
public sealed interface Value permits Value.Text, Value.Ref, Value.Items, Value.Entries, Bean {
    /** As written, with any space around it. Spring's null is the empty text. */
    record Text(String text) implements Value {}

    /** The bean with that id. */
    record Ref(String id) implements Value {}

    /** A list, a set or an array. */
    record Items(List<Value> items) implements Value {}

    /** A map or properties. */
    record Entries(Map<String, Property> entries) implements Value {}
}
