package org.harrow.shell.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
    @Test
    void theTimeLeftIsThatOfTheQueueAtTheRecentRate() {
        Pace pace = new Pace(Map.of());

        assertThat(pace.describe(after(0, 0))).endsWith("time left unknown");
        assertThat(pace.describe(after(10, 20)))
                .isEqualTo("20 done, 1,200 queued, 2.0/s, 20.0 kB, 1 error, about 10m left");
    }

    @ParameterizedTest
    @CsvSource({"limits.max-pages, 50, 15s", "limits.max-time, 1m, 50s", "limits.max-bytes, 100kB, 40s"})
    void aNearerLimitShortensIt(String key, String value, String left) {
        Pace pace = new Pace(Map.of(key, value));
        pace.describe(after(0, 0));

        assertThat(pace.describe(after(10, 20))).endsWith("about " + left + " left");
    }

    private static JobStatus after(int seconds, long pages) {
        Progress progress = new Progress(
                1200, 0, pages, 1, 0, 0, pages, pages * 1000, 0, 1, 1, false, 0, 0, Duration.ofSeconds(seconds));
        return new JobStatus(
                JobState.RUNNING,
                "",
                Optional.empty(),
                false,
                1,
                Optional.empty(),
                Optional.empty(),
                progress,
                List.of(),
                false);
    }
}
