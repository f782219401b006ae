package org.harrow.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.schedule.CronSchedule;
import com.github.kagkarlsson.scheduler.task.schedule.CronStyle;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.harrow.api.task.Schedule;
import org.junit.jupiter.api.Test;

/** Where no clock changes, core.api reads cron as db-scheduler does. */
class CronAgreementTest {
    private final Random random = new Random(9);

    @Test
    void onRandomExpressions() {
        for (int trial = 0; trial < 300; trial++) {
            String days = random.nextBoolean() ? field(1, 28) + " " + field(1, 12) + " *" : "* * " + field(1, 6);
            String fields = field(0, 59) + " " + field(0, 23) + " " + days;
            Instant now = Instant.ofEpochSecond(1_800_000_000L + random.nextInt(100_000_000));

            assertThat(Schedule.parse("cron " + fields).first(now))
                    .as("%s after %s", fields, now)
                    .isEqualTo(new CronSchedule(fields, ZoneOffset.UTC, CronStyle.UNIX)
                            .getNextExecutionTime(ExecutionComplete.simulatedSuccess(now)));
        }
    }

    private String field(int min, int max) {
        int low = random.nextInt(min, max);
        int high = random.nextInt(low + 1, max + 1);
        return List.of("*", "" + low, low + "," + high, low + "-" + high, low + "-" + high + "/2")
                .get(random.nextInt(5));
    }
}
