package org.harrow.api.task;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/**
 * When something recurs. Times are in UTC unless a zone is named, so that all containers agree. Immutable.
 *
 * <pre>
 * every 6h
 * every 2h from the hour
 * every 1d from midnight in Europe/Berlin
 * cron 30 2 * * mon-fri in America/New_York
 * </pre>
 */
public final class Schedule {
    public static final SettingType<Schedule> TYPE = SettingType.scalar("schedule", Schedule::parse);

    /** A job's own schedule. */
    public static final Setting<Optional<Schedule>> SETTING = Setting.of(
            "schedule",
            TYPE.optional(),
            "",
            "When 'harrow serve' starts a fresh launch of the job: 'every 6h', 'every 2h from the hour', 'every 1d from"
                    + " midnight' or 'cron 30 2 * * *'. Times are in UTC, unless it ends with a zone such as 'in"
                    + " Europe/Berlin'. It counts only in job.yaml, and 'harrow crawl' ignores it.");

    private static final int MAX_LENGTH = 1000;

    /** The arithmetic of one kind of schedule. */
    interface Recurrence {
        Instant first(Instant now);

        Instant next(Instant first, Instant after);
    }

    private final String text;
    private final Recurrence recurrence;

    private Schedule(String text, Recurrence recurrence) {
        this.text = text;
        this.recurrence = recurrence;
    }

    /** Reads a schedule, or throws IllegalArgumentException with words for the operator. */
    public static Schedule parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a schedule has at most " + MAX_LENGTH + " characters");
        }
        List<String> words = List.of(text.strip().toLowerCase(Locale.ROOT).split("\\s+"));
        boolean zoned = words.size() > 2 && words.get(words.size() - 2).equals("in");
        ZoneId zone = zoned ? zone(words.getLast()) : ZoneOffset.UTC;
        List<String> when = zoned ? words.subList(0, words.size() - 2) : words;
        List<String> rest = when.subList(1, when.size());
        Recurrence recurrence = switch (when.getFirst()) {
            case "every" -> Interval.parse(String.join(" ", rest), zone);
            case "cron" -> Cron.parse(rest, zone);
            case String minute when minute.matches("[0-9*].*") && when.size() > 2 -> Cron.parse(when, zone);
            default ->
                throw new IllegalArgumentException("'" + text + "' is not a schedule, such as 'every 6h',"
                        + " 'every 1d from midnight' or 'cron 30 2 * * * in Europe/Berlin'");
        };
        return new Schedule(String.join(" ", when) + (zoned ? " in " + zone : ""), recurrence);
    }

    /** The first occurrence of a schedule that is taken up now. */
    public Instant first(Instant now) {
        return recurrence.first(now);
    }

    /**
     * The earliest occurrence that is later than {@code after}.
     *
     * @param first what {@link #first} gave, from which intervals are counted
     */
    public Instant next(Instant first, Instant after) {
        return after.isBefore(first) ? first : recurrence.next(first, after);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Schedule schedule && text.equals(schedule.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** In the form that {@link #parse} reads. */
    @Override
    public String toString() {
        return text;
    }

    private static ZoneId zone(String name) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(ZoneId::of)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + name + "' is not a time zone, such as UTC, Europe/Berlin or America/New_York"));
    }
}
