package org.harrow.api.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    /** In 2027, Berlin's clocks change on 28 March and 31 October at 01:00 UTC, and Havana skips midnight on 14 March. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            every 6h                                | 01-05T10:17 | 01-05T10:17 01-05T16:17 01-05T22:17
            every 90m from the hour                 | 01-05T10:17 | 01-05T11:00 01-05T12:30 01-05T14:00
            every 1h from the hour in Asia/Kolkata  | 01-05T10:17 | 01-05T10:30 01-05T11:30 01-05T12:30
            every 2d from midnight                  | 01-05T10:17 | 01-06T00:00 01-08T00:00 01-10T00:00
            every 1d from midnight in Europe/Berlin | 03-26T12:00 | 03-26T23:00 03-27T23:00 03-28T22:00
            every 1d from midnight in Europe/Berlin | 10-30T12:00 | 10-30T22:00 10-31T23:00 11-01T23:00
            every 6h from midnight in Europe/Berlin | 10-30T12:00 | 10-30T22:00 10-31T05:00 10-31T11:00
            every 1h from midnight in Europe/Berlin | 10-30T12:00 | 10-30T22:00 10-30T23:00 10-31T00:00 10-31T01:00
            every 1d from midnight in America/Havana | 03-13T12:00 | 03-14T05:00 03-15T04:00 03-16T04:00
            cron 0 2 * * *                          | 01-05T02:00 | 01-06T02:00 01-07T02:00
            */20 9-10 * * *                         | 01-05T10:17 | 01-05T10:20 01-05T10:40 01-06T09:00
            cron 0 0 * * FRI-SUN                    | 01-05T10:17 | 01-08T00:00 01-09T00:00 01-10T00:00 01-15T00:00
            cron 0 0 * * 0                          | 01-05T10:17 | 01-10T00:00 01-17T00:00
            cron 0 0 13 * 5                         | 01-05T10:17 | 01-08T00:00 01-13T00:00 01-15T00:00
            cron 0 0 */2 * 5                        | 01-05T10:17 | 01-15T00:00 01-29T00:00 02-05T00:00
            cron 5 4 31 jan,apr,may *               | 01-05T10:17 | 01-31T04:05 05-31T04:05
            cron 30 2 * * * in Europe/Berlin        | 03-26T12:00 | 03-27T01:30 03-28T01:00 03-29T00:30
            cron 0,30 2 * * * in Europe/Berlin      | 03-27T12:00 | 03-28T01:00 03-29T00:00
            cron 30 2 * * * in Europe/Berlin        | 10-30T12:00 | 10-31T00:30 11-01T01:30
            cron 30 * * * * in Europe/Berlin        | 10-30T23:45 | 10-31T00:30 10-31T01:30 10-31T02:30
            cron 30 * * * * in Europe/Berlin        | 03-28T00:00 | 03-28T00:30 03-28T01:30 03-28T02:30
            """)
    void occursAt(String text, String now, String expected) {
        Schedule schedule = Schedule.parse(text);
        Instant first = schedule.first(time(now));
        var times = Stream.of(expected.split(" ")).map(ScheduleTest::time).toList();

        assertThat(Stream.iterate(first, last -> schedule.next(first, last)).limit(times.size()))
                .isEqualTo(times);
    }

    @Test
    void anIntervalKeepsItsBeatAfterALateRun() {
        assertThat(Schedule.parse("every 6h").next(time("01-05T10:17"), time("02-01T05:00")))
                .isEqualTo(time("02-01T10:17"));
    }

    @Test
    void waitsForALeapDay() {
        assertThat(Schedule.parse("cron 0 0 29 2 *").first(time("01-01T00:00"))).isEqualTo("2028-02-29T00:00:00Z");
    }

    @Test
    void caseAndSpacingDoNotMatter() {
        assertThat(Schedule.parse("  Every 1D\tfrom  Midnight IN europe/berlin "))
                .hasToString("every 1d from midnight in Europe/Berlin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nightly                       | is not a schedule
            every                         | is not a duration
            every 24                      | needs a unit
            every 5ms                     | at least 1s
            every 1d from noon            | not from 'noon'
            cron 0 0 2 * * *              | five fields, not 6
            cron 0 2 * * * Europe/Berlin  | follows the word 'in'
            cron 60 2 * * *               | the minute '60' is not between 0 and 59
            cron */0 2 * * *              | step of the minute
            cron 0 2, * * *               | the hour ''
            cron 0 22-2 * * *             | runs backwards
            cron 0 0 30 feb *             | never run
            cron 0 2 * * * in Mars/Gale   | not a time zone
            """)
    void refuses(String text, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Schedule.parse(text))
                .withMessageContaining(reason);
    }

    private static Instant time(String monthToMinute) {
        return Instant.parse("2027-" + monthToMinute + ":00Z");
    }
}
