package org.harrow.tasks.lease;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.harrow.api.task.Schedule;
import org.harrow.tasks.report.LastRun;
import org.junit.jupiter.api.Test;

class TaskRecordTest {
    private static final Instant FIRST = Instant.parse("2027-01-01T02:00:00Z");
    private static final LastRun RUN = new LastRun(FIRST, "host:1", LastRun.Outcome.INTERRUPTED, "gone");

    private final TaskRecord daily =
            new TaskRecord("job:news", Schedule.parse("every 1d"), FIRST, Optional.empty(), Optional.empty());

    @Test
    void anOccurrenceWithinARunIsLeftOut() {
        assertThat(daily.nextAfter(hour(0), hour(30))).isEqualTo(hour(48));
        assertThat(daily.interrupted(RUN, hour(26)).nextAfter(hour(27), hour(30)))
                .isEqualTo(hour(48));
    }

    @Test
    void downtimeInTheMiddleOfARunIsCaughtUp() {
        assertThat(daily.interrupted(RUN, hour(1)).nextAfter(hour(80), hour(81)))
                .isEqualTo(hour(24));
    }

    @Test
    void readsWhatVersionOneStored() {
        String json = """
                {"name": "job:news", "schedule": "every 1d", "first": "2027-01-01T02:00:00Z",
                 "cut-short": "2027-01-01T03:00:00Z",
                 "last": {"time": "2027-01-01T02:00:00Z", "holder": "host:1", "outcome": "INTERRUPTED", "words": "gone"}}
                """;
        assertThat(TaskRecord.AS_JSON.deserialize(TaskRecord.class, json.getBytes(UTF_8)))
                .isEqualTo(daily.interrupted(RUN, hour(1)));
    }

    private static Instant hour(int hours) {
        return FIRST.plus(Duration.ofHours(hours));
    }
}
