package org.harrow.extract.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognizes tag or attribute names in any case, without making strings. Any thread may use it. */
final class NameTable<T> {
    private static final int START = 1;

    /** The transition for a byte that ends the name. */
    private static final int STOP = -1;

    /** The state of a name that is none of the table's. */
    private static final int UNKNOWN = 0;

    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz-:_";
    private static final int COLUMNS = 32;
    private static final int OTHER = COLUMNS - 2;
    private static final int TERMINATOR = COLUMNS - 1;

    private static final int MAX_SHORT_NAME = 6;
    private static final int SHORT_NAME_SLOT_BITS = 9;

    /** Of the bytes in ASCII, those without this bit are not letters. */
    private static final long LETTER_BITS = 0x4040404040404040L;

    /** Short names that were read lately: each slot has a name's bytes, and below them the state that they lead to. */
    private final AtomicLongArray shortNames = new AtomicLongArray(1 << SHORT_NAME_SLOT_BITS);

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

    /** Reads the name at {@code from}, and answers what {@link #end} and {@link #meaning} take. */
    long read(byte[] in, int from, int to) {
        if (from > to - Long.BYTES) {
            return readByteByByte(in, from, to);
        }
        long word = Bytes.word(in, from);
        int length = Long.numberOfTrailingZeros(~word & LETTER_BITS) >>> 3;
        if (length == 0 || length > MAX_SHORT_NAME || columns[in[from + length] & 0xFF] != TERMINATOR) {
            return readByteByByte(in, from, to);
        }
        long name = word << (Long.SIZE - Byte.SIZE * length);
        int slot = (int) (((name >>> Short.SIZE) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SHORT_NAME_SLOT_BITS));
        long state = shortNames.get(slot) ^ name;
        if (state >>> Short.SIZE != 0) {
            state = (int) readByteByByte(in, from, to);
            shortNames.set(slot, name | state);
        }
        return (long) (from + length) << Integer.SIZE | state;
    }

    static int end(long read) {
        return (int) (read >>> Integer.SIZE);
    }

    @Nullable
    T meaning(long read) {
        return meanings.get((int) read);
    }

    private long readByteByByte(byte[] in, int from, int to) {
        int state = START;
        int end = from;
        for (int next; end < to && (next = transitions[state * COLUMNS + columns[in[end] & 0xFF]]) != STOP; end++) {
            state = next;
        }
        return (long) end << Integer.SIZE | state;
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
