package org.harrow.api.task;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The five fields of a crontab line. When the clocks change, a set time of day still comes once: a skipped one as the gap
 * ends, a repeated one the first time. An expression for every hour follows real time. The sets are never changed.
 *
 * @param eitherDay whether both day fields are restricted, in which case cron takes a day that matches either
 */
record Cron(BitSet minutes, BitSet hours, BitSet days, BitSet months, BitSet weekdays, boolean eitherDay, ZoneId zone)
        implements Schedule.Recurrence {
    static Cron parse(List<String> fields, ZoneId zone) {
        if (fields.size() != 5) {
            throw new IllegalArgumentException("cron has five fields, not " + fields.size()
                    + ": minute, hour, day of month, month and day of week; a time zone follows the word 'in'");
        }
        Cron cron = new Cron(
                CronField.MINUTE.parse(fields.get(0)),
                CronField.HOUR.parse(fields.get(1)),
                CronField.DAY.parse(fields.get(2)),
                CronField.MONTH.parse(fields.get(3)),
                CronField.WEEKDAY.parse(fields.get(4)),
                !fields.get(2).startsWith("*") && !fields.get(4).startsWith("*"),
                zone);
        int earliest = cron.days.nextSetBit(0);
        if (!cron.eitherDay
                && cron.months.stream().allMatch(month -> Month.of(month).maxLength() < earliest)) {
            throw new IllegalArgumentException(
                    "none of those months has a day " + earliest + ", so it would never run");
        }
        return cron;
    }

    @Override
    public Instant first(Instant now) {
        return next(now, now);
    }

    @Override
    public Instant next(Instant first, Instant after) {
        return Stream.iterate(LocalDate.ofInstant(after, zone), day -> day.plusDays(1))
                .filter(this::matches)
                .flatMap(day -> timesOn(day).filter(after::isBefore).min(Comparator.naturalOrder()).stream())
                .findFirst()
                .orElseThrow();
    }

    private boolean matches(LocalDate date) {
        int weekday = date.getDayOfWeek().getValue();
        boolean onWeekday = weekdays.get(weekday) || weekdays.get(weekday % 7);
        boolean onDay = days.get(date.getDayOfMonth());
        return months.get(date.getMonthValue()) && (eitherDay ? onDay || onWeekday : onDay && onWeekday);
    }

    private Stream<Instant> timesOn(LocalDate day) {
        return hours.stream()
                .boxed()
                .flatMap(hour -> minutes.stream().mapToObj(minute -> day.atTime(hour, minute)))
                .flatMap(this::instantsOf);
    }

    private Stream<Instant> instantsOf(LocalDateTime time) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        if (hours.cardinality() == 24) {
            return zone.getRules().getValidOffsets(time).stream().map(time::toInstant);
        }
        return Stream.of(
                change != null && change.isGap()
                        ? change.getInstant()
                        : time.atZone(zone).toInstant());
    }
}
