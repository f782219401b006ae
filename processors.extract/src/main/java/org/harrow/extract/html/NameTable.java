package org.harrow.extract.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognizes tag or attribute names byte by byte, in any case, without making strings. Immutable once built. */
final class NameTable<T> {
    static final int START = 1;

    /** What {@link #step} answers for a byte that ends the name. */
    static final int STOP = -1;

    /** The state of a name that is none of the table's. */
    private static final int UNKNOWN = 0;

    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz-:_";
    private static final int COLUMNS = 32;
    private static final int OTHER = COLUMNS - 2;
    private static final int TERMINATOR = COLUMNS - 1;

    private final byte[] columns = new byte[256];
    private final List<@Nullable T> meanings = new ArrayList<>();
    private short[] transitions = new short[0];

    /** A name gets the meaning of one of the {@code prefixes} only if it is not among the {@code names}. */
    NameTable(Map<String, T> names, Map<String, T> prefixes, String terminators) {
        Arrays.fill(columns, (byte) OTHER);
        IntStream.range(0, ALPHABET.length()).forEach(column -> {
            columns[ALPHABET.charAt(column)] = (byte) column;
            columns[Character.toUpperCase(ALPHABET.charAt(column))] = (byte) column;
        });
        terminators.chars().forEach(c -> columns[c] = TERMINATOR);
        addState(UNKNOWN, null);
        addState(UNKNOWN, null);
        prefixes.forEach((prefix, meaning) -> {
            int anyRest = addState(meanings.size(), meaning);
            int state = insert(prefix);
            Arrays.fill(transitions, state * COLUMNS, state * COLUMNS + TERMINATOR, (short) anyRest);
            meanings.set(state, meaning);
        });
        names.forEach((name, meaning) -> meanings.set(insert(name), meaning));
    }

    /** Maps each of the space-separated names of each meaning to it. */
    static <T> Map<String, T> byName(T[] meanings, Function<T, String> namesOf) {
        Map<String, T> all = new HashMap<>();
        for (T meaning : meanings) {
            for (var names = new StringTokenizer(namesOf.apply(meaning)); names.hasMoreTokens(); ) {
                all.put(names.nextToken(), meaning);
            }
        }
        return all;
    }

    int step(int state, byte next) {
        return transitions[state * COLUMNS + columns[next & 0xFF]];
    }

    @Nullable
    T meaning(int state) {
        return meanings.get(state);
    }

    private int insert(String name) {
        int state = START;
        for (int i = 0; i < name.length(); i++) {
            int cell = state * COLUMNS + columns[name.charAt(i)];
            int anyRest = transitions[state * COLUMNS + OTHER];
            if (transitions[cell] == anyRest) {
                int added = addState(anyRest, meanings.get(anyRest));
                transitions[cell] = (short) added;
            }
            state = transitions[cell];
        }
        return state;
    }

    private int addState(int otherwise, @Nullable T meaning) {
        int state = meanings.size();
        meanings.add(meaning);
        transitions = Arrays.copyOf(transitions, (state + 1) * COLUMNS);
        Arrays.fill(transitions, state * COLUMNS, transitions.length, (short) otherwise);
        transitions[state * COLUMNS + TERMINATOR] = STOP;
        return state;
    }
}
