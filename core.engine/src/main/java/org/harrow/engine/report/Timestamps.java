package org.harrow.engine.report;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Times as Heritrix writes them, in UTC. */
public final class Timestamps {
    public static final DateTimeFormatter DIGITS_14 = utc("uuuuMMddHHmmss");
    public static final DateTimeFormatter DIGITS_17 = utc("uuuuMMddHHmmssSSS");
    public static final DateTimeFormatter MILLIS = utc("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'");
    static final DateTimeFormatter SECONDS = utc("uuuu-MM-dd'T'HH:mm:ss'Z'");
    static final DateTimeFormatter JAVA_LOGGING = utc("MMM dd, uuuu h:mm:ss a");

    private Timestamps() {}

    private static DateTimeFormatter utc(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
    }
}
