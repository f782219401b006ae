package org.harrow.api.settings;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, durations and sizes as people write and read them. Any thread may call these. */
public final class Quantities {
    private static final String DECIMAL = "(\\d{1,18}(?:\\.\\d{1,9})?|\\.\\d{1,9})";
    private static final Pattern NUMBER = Pattern.compile(DECIMAL);
    private static final Pattern INTEGER = Pattern.compile("-?\\d{1,18}");
    private static final Pattern DURATION_PART = Pattern.compile("\\G" + DECIMAL + " *(ms|sec|s|min|m|h|d) *");
    private static final Pattern SIZE = Pattern.compile(DECIMAL + " *(?:([kmgtp])(i)?)?b?");
    private static final String SIZE_PREFIXES = "kmgtp";

    private Quantities() {}

    static boolean parseBoolean(String text) {
        return switch (plain(text)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("'" + text + "' is neither true nor false");
        };
    }

    static long parseInteger(String text) {
        if (!INTEGER.matcher(plain(text)).matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number, such as 1000");
        }
        return Long.parseLong(plain(text));
    }

    static long parseCount(String text) {
        long count = parseInteger(text);
        if (count < 0) {
            throw new IllegalArgumentException("'" + text + "' is negative");
        }
        return count;
    }

    static double parseNumber(String text) {
        if (!NUMBER.matcher(plain(text)).matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a number, such as 2.5");
        }
        return Double.parseDouble(plain(text));
    }

    static Duration parseDuration(String text) {
        String written = NUMBER.matcher(plain(text)).matches() ? plain(text) + "s" : plain(text);
        Matcher part = DURATION_PART.matcher(written);
        double millis = 0;
        int end = -1;
        while (part.find()) {
            millis += Double.parseDouble(part.group(1)) * unitMillis(part.group(2));
            end = part.end();
        }
        if (end != written.length() || millis > Duration.ofDays(36_500).toMillis()) {
            throw new IllegalArgumentException("'" + text + "' is not a duration, such as 250ms, 30s, 1h30m or 7d");
        }
        return Duration.ofMillis(Math.round(millis));
    }

    static long parseSize(String text) {
        Matcher size = SIZE.matcher(plain(text));
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a size, such as 500kB, 20MB or 2GiB");
        }
        int power = size.group(2) == null ? 0 : SIZE_PREFIXES.indexOf(size.group(2)) + 1;
        return Math.round(Double.parseDouble(size.group(1)) * Math.pow(size.group(3) == null ? 1000 : 1024, power));
    }

    /** Such as {@code 512 B} or {@code 1.5 MB}. */
    public static String formatSize(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        int power = Math.min((int) (Math.log10((double) bytes) / 3), SIZE_PREFIXES.length());
        return String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), "kMGTP".charAt(power - 1));
    }

    /** In its two largest units, such as {@code 250ms}, {@code 42s} or {@code 3h12m}. */
    public static String formatDuration(Duration time) {
        if (time.toDays() > 0) {
            return time.toDays() + "d" + part(time.toHoursPart(), "h");
        } else if (time.toHours() > 0) {
            return time.toHours() + "h" + part(time.toMinutesPart(), "m");
        } else if (time.toMinutes() > 0) {
            return time.toMinutes() + "m" + part(time.toSecondsPart(), "s");
        }
        return time.toSeconds() > 0 ? time.toSeconds() + "s" : time.toMillis() + "ms";
    }

    private static String part(int amount, String unit) {
        return amount == 0 ? "" : amount + unit;
    }

    private static long unitMillis(String unit) {
        return switch (unit) {
            case "ms" -> 1;
            case "s", "sec" -> 1000;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> 86_400_000;
        };
    }

    private static String plain(String text) {
        return text.strip().replace("_", "").toLowerCase(Locale.ROOT);
    }
}
