package org.harrow.rules.traps;

import java.text.DateFormatSymbols;
import java.time.Instant;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.api.url.WebUrl;

/** Recognizes dates in URLs, and what a page shows merely because of its date. */
final class Dates {
    private static final String YEAR = "(?<![0-9])([12][0-9]{3})";
    private static final String MONTH = "(?:0[1-9]|1[0-2])";
    private static final String DAY = "(?:0[1-9]|[12][0-9]|3[01])";
    private static final String SEPARATOR = "(?:[-/._]|%2f)";
    private static final String END = "(?![0-9])";

    private static final Pattern HAS_YEAR = Pattern.compile(YEAR);

    /** Forms that are dates wherever they stand. */
    private static final Pattern PLAIN = Pattern.compile(String.join(
            "|",
            YEAR + SEPARATOR + "(?:w?" + MONTH + "|w[0-9]{1,2}|[1-9]" + SEPARATOR + "[0-9]{1,2})" + END,
            "(?<![0-9])(?:[0-9]{1,2}" + SEPARATOR + "){2}" + YEAR + END,
            "(?<![0-9]|id[=/])((?:19|20|21)[0-9]{2})" + MONTH + DAY + END));

    /** Forms that might as well be ids, and count only beside a word that speaks of dates. */
    private static final Pattern HINTED = Pattern.compile(YEAR + "(?:" + MONTH + DAY + "?)?" + END);

    private static final Pattern HINT = Pattern.compile(
            "[ck]alend|agenda|(?<![a-z])(?:cal|date|datum|day|week|month|year|yr|ym|jahr|anno|annee)(?![a-z])|[?&]y=");
    private static final Pattern EPOCH_SECONDS =
            Pattern.compile("(?:time|date|day|month|start|from|[?&]ts?)[a-z]{0,5}=([0-9]{9,10})(?:000)?" + END);
    private static final Pattern MONTH_NAME = Pattern.compile(Stream.of(Month.values())
            .flatMap(month -> Stream.of(month.name(), month.name().substring(0, 3)))
            .collect(Collectors.joining("|", "(?i)(?<![a-z])(?:", ")(?![a-z])")));
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    /** The largest day, week, minute or second. */
    private static final int MAX_FIELD = 60;

    /** Timestamps, session ids and nonces have at least this many characters. */
    private static final int STAMP_LENGTH = 8;

    private static final int FIRST_PLAUSIBLE_YEAR = 1850;

    /** Loaded with the first calendar. In another language, a calendar looks new until it has shown all its names. */
    private static final class Names {
        static final Set<String> ALL = Stream.of("en de fr es it pt nl sv da nb fi pl cs hu ru tr el ja zh".split(" "))
                .map(language -> DateFormatSymbols.getInstance(Locale.of(language)))
                .flatMap(names -> Stream.of(
                        names.getMonths(), names.getShortMonths(), names.getWeekdays(), names.getShortWeekdays()))
                .flatMap(Arrays::stream)
                .flatMap(name -> Tokens.ofText(name).stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    private Dates() {}

    /** The year of the date in a URL, if it has one. */
    static OptionalInt yearOf(WebUrl url) {
        String target = url.requestTarget().toLowerCase(Locale.ROOT);
        Matcher seconds = EPOCH_SECONDS.matcher(target);
        if (target.indexOf('=') >= 0 && seconds.find()) {
            return OptionalInt.of(Instant.ofEpochSecond(Long.parseLong(seconds.group(1)))
                    .atZone(ZoneOffset.UTC)
                    .getYear());
        }
        if (!HAS_YEAR.matcher(target).find()) {
            return OptionalInt.empty();
        }
        Matcher plain = PLAIN.matcher(target);
        if (plain.find()) {
            return yearIn(plain);
        }
        Matcher hinted = HINTED.matcher(target);
        return hinted.find()
                        && (HINT.matcher(target).find()
                                || MONTH_NAME.matcher(target).find())
                ? yearIn(hinted)
                : OptionalInt.empty();
    }

    /** Where the first number or English month name of a request target begins. */
    static int start(String target) {
        int number = Tokens.firstNumber(target);
        Matcher month = MONTH_NAME.matcher(target);
        return month.find() ? Math.min(month.start(), number) : number;
    }

    /** Whether the token may be part of a date or time within {@code reach} of this year, or is noise. */
    static boolean explains(String token, int year, int reach) {
        Matcher digits = DIGITS.matcher(token);
        if (!digits.find()) {
            return Names.ALL.contains(token);
        }
        String number = digits.group();
        if (token.length() >= STAMP_LENGTH || number.startsWith("0")) {
            return true;
        }
        int value = Integer.parseInt(number);
        return value <= MAX_FIELD || Math.abs((number.length() == 6 ? value / 100 : value) - year) <= reach;
    }

    /** Whether sites have pages for such a year that differ in nothing but numbers. */
    static boolean isPlausible(int year) {
        return year >= FIRST_PLAUSIBLE_YEAR && year <= Year.now(ZoneOffset.UTC).getValue() + 1;
    }

    /** Whether a passage's numbers are nothing but an implausible date, as in "March 2090" or "2090-03". */
    static boolean isFarDate(List<String> tokens) {
        return tokens.stream()
                .filter(token -> HAS_YEAR.matcher(token).matches())
                .map(Integer::valueOf)
                .filter(year -> !isPlausible(year))
                .anyMatch(year -> tokens.stream()
                                        .filter(token -> explains(token, year, 0))
                                        .count()
                                > 1
                        && tokens.stream().filter(Tokens::isNumber).allMatch(token -> explains(token, year, 0)));
    }

    private static OptionalInt yearIn(Matcher date) {
        return IntStream.rangeClosed(1, date.groupCount())
                .filter(group -> date.start(group) >= 0)
                .map(group -> Integer.parseInt(date.group(group)))
                .findFirst();
    }
}
