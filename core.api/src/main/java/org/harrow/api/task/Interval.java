package org.harrow.api.task;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.harrow.api.settings.SettingType;

/** Occurrences at even steps from the first, however long each run takes. */
record Interval(Duration step, Start start, ZoneId zone) implements Schedule.Recurrence {
    enum Start {
        AT_ONCE,
        ON_THE_HOUR,
        AT_MIDNIGHT
    }

    /** From what follows {@code every}, in lower case. */
    static Interval parse(String text, ZoneId zone) {
        String[] parts = text.split(" from ", 2);
        Duration step = SettingType.DURATION.parse(parts[0]);
        // Elsewhere a bare number is seconds, which nobody means by 'every 24'.
        if (!Character.isLetter(parts[0].charAt(parts[0].length() - 1))) {
            throw new IllegalArgumentException("'" + parts[0] + "' needs a unit: s, m, h or d");
        } else if (step.toSeconds() < 1) {
            throw new IllegalArgumentException("an interval is at least 1s");
        }
        Start start = switch (parts.length == 1 ? "now" : parts[1]) {
            case "now" -> Start.AT_ONCE;
            case "the hour" -> Start.ON_THE_HOUR;
            case "midnight" -> Start.AT_MIDNIGHT;
            default ->
                throw new IllegalArgumentException("an interval runs from now, from the hour or from midnight,"
                        + " not from '" + parts[1] + "'; a time zone follows the word 'in'");
        };
        return new Interval(step, start, zone);
    }

    @Override
    public Instant first(Instant now) {
        return switch (start) {
            case AT_ONCE -> now;
            case ON_THE_HOUR ->
                now.atZone(zone).truncatedTo(ChronoUnit.HOURS).plusHours(1).toInstant();
            case AT_MIDNIGHT ->
                now.atZone(zone).toLocalDate().plusDays(1).atStartOfDay(zone).toInstant();
        };
    }

    @Override
    public Instant next(Instant first, Instant after) {
        long steps = Duration.between(first, after).dividedBy(step);
        if (start != Start.AT_MIDNIGHT || step.compareTo(Duration.ofHours(1)) <= 0) {
            return first.plus(step.multipliedBy(steps + 1));
        }
        // Counted on the wall clock, so that midnight stays midnight when a day has 23 or 25 hours.
        LocalDateTime midnight = first.atZone(zone).toLocalDate().atStartOfDay();
        for (long count = Math.max(0, steps - 1); ; count++) {
            Instant time = midnight.plus(step.multipliedBy(count)).atZone(zone).toInstant();
            if (time.isAfter(after)) {
                return time;
            }
        }
    }
}
