package org.harrow.engine.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private static final int MAX_LENGTH = 200;

    private Spelling() {}

    /** Such as {@code "; did you mean 'scope.type'?"}, or "" if there are no names. */
    public static String suggestion(String wrong, Collection<String> names) {
        String typed = wrong.substring(0, Math.min(wrong.length(), MAX_LENGTH)).toLowerCase(Locale.ROOT);
        return names.stream()
                .min(Comparator.comparingInt(name -> unlikeness(typed, name)))
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    /** A name that is right but for its group is as near as one with a single slip. */
    private static int unlikeness(String typed, String name) {
        return Math.min(2 * distance(typed, name), 2 * distance(lastPart(typed), lastPart(name)) + 3);
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
