package org.harrow.api.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** How the value of a {@link Setting} is written and read. Immutable; any thread may use it. */
public final class SettingType<T> {
    public static final SettingType<String> TEXT = scalar("text", text -> text);
    public static final SettingType<Boolean> BOOLEAN = scalar("true or false", Quantities::parseBoolean);
    /** A whole number, zero or more. */
    public static final SettingType<Long> COUNT = scalar("count", Quantities::parseCount);
    /** A decimal number, zero or more. */
    public static final SettingType<Double> NUMBER = scalar("number", Quantities::parseNumber);
    /** Such as {@code 250ms}, {@code 90s}, {@code 1h30m} or {@code 7d}; a bare number is seconds. */
    public static final SettingType<Duration> DURATION = scalar("duration", Quantities::parseDuration);
    /** In bytes, written such as {@code 500MB} or {@code 2GiB}. */
    public static final SettingType<Long> SIZE = scalar("size", Quantities::parseSize);
    /** Resolve it against the job's folder. */
    public static final SettingType<Path> PATH = scalar("path", Path::of);

    public static final SettingType<Regex> REGEX = scalar("regular expression", Regex::new);
    public static final SettingType<Secret> SECRET =
            scalar("secret", Secret::new).secret();

    private final String name;
    private final boolean structured;
    private final Function<Object, T> parser;
    private final UnaryOperator<Object> masker;

    private SettingType(String name, boolean structured, Function<Object, T> parser, UnaryOperator<Object> masker) {
        this.name = name;
        this.structured = structured;
        this.parser = parser;
        this.masker = masker;
    }

    /** A type written as one value. The parser throws IllegalArgumentException with words for the operator. */
    public static <T> SettingType<T> scalar(String name, Function<String, T> parser) {
        Function<Object, T> single = value -> {
            if (value instanceof String text) {
                return parser.apply(text);
            }
            throw new IllegalArgumentException("expected one value (" + name + "), not a list or a map");
        };
        return new SettingType<>(name, false, single, UnaryOperator.identity());
    }

    /** A type whose parser takes the YAML value whole: a String, or Lists and Maps of such values. */
    public static <T> SettingType<T> structured(String name, Function<Object, T> parser) {
        return new SettingType<>(name, true, parser, UnaryOperator.identity());
    }

    /** A whole number from {@code min} to {@code max}. */
    public static SettingType<Integer> range(int min, int max) {
        return scalar(min + " to " + max, text -> {
            long number = Quantities.parseInteger(text);
            if (number < min || number > max) {
                throw new IllegalArgumentException("'" + text + "' is not between " + min + " and " + max);
            }
            return (int) number;
        });
    }

    /** One of an enum's constants, written in lower case with dashes. */
    public static <E extends Enum<E>> SettingType<E> choice(Class<E> choices) {
        Map<String, E> byWord = new LinkedHashMap<>();
        for (E choice : choices.getEnumConstants()) {
            byWord.put(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'), choice);
        }
        String words = String.join(", ", byWord.keySet());
        return scalar("one of " + words, text -> {
            E choice = byWord.get(text.strip().toLowerCase(Locale.ROOT));
            if (choice == null) {
                throw new IllegalArgumentException("'" + text + "' is not one of " + words);
            }
            return choice;
        });
    }

    /** This type, or nothing when left empty. */
    public SettingType<Optional<T>> optional() {
        return new SettingType<>(
                name, structured, value -> value.equals("") ? Optional.empty() : Optional.of(parse(value)), masker);
    }

    /** A list of this type; a single value counts as a list of one. */
    public SettingType<List<T>> list() {
        return new SettingType<>(
                "list of " + name,
                true,
                value -> items(value).stream().map(this::parse).toList(),
                value -> items(value).stream().map(masker).toList());
    }

    /** Names mapped to values of this type, in the order written. */
    public SettingType<Map<String, T>> map() {
        return new SettingType<>(
                "map of " + name, true, value -> mapValues(value, parser), value -> mapValues(value, masker));
    }

    /** This type, with every literal in its value masked wherever the configuration is shown or copied. */
    public SettingType<T> secret() {
        return maskedBy(Secret::maskLiterals);
    }

    /** This type, for values that are secret in part; {@code masker} returns a YAML value that is safe to show. */
    public SettingType<T> maskedBy(UnaryOperator<Object> masker) {
        return new SettingType<>(name, structured, parser, masker);
    }

    /** Reads a YAML value, or throws IllegalArgumentException with words for the operator. */
    public T parse(Object value) {
        return parser.apply(value);
    }

    /** A valid YAML value as it may be shown. */
    public Object mask(Object value) {
        return masker.apply(value);
    }

    /** Whether a value may be a list or a map. */
    public boolean isStructured() {
        return structured;
    }

    /** The type in words, for the reference page. */
    public String name() {
        return name;
    }

    private static List<?> items(Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        return value.equals("") ? List.of() : List.of(value);
    }

    private static <V> Map<String, V> mapValues(Object value, Function<Object, V> convert) {
        Map<String, V> converted = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((name, item) -> converted.put(name.toString(), convert.apply(item)));
        } else if (!value.equals("")) {
            throw new IllegalArgumentException("expected a map, written {name: value}");
        }
        return Collections.unmodifiableMap(converted);
    }
}
