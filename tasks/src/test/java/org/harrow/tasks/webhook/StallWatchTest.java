package org.harrow.tasks.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;
import org.harrow.tasks.Fakes;
import org.junit.jupiter.api.Test;

class StallWatchTest {
    private final StallWatch watch = new StallWatch();
    private Instant now = Instant.EPOCH;

    @Test
    void eachStallIsReportedOnce() {
        assertThat(Stream.of(1, 2, 2, 2, 2, 3, 3, 3).map(fetched -> stalls(JobState.RUNNING, "", fetched)))
                .containsExactly(0, 0, 0, 1, 0, 0, 0, 1);
    }

    @Test
    void aPauseIsNoStallButAHoldIs() {
        assertThat(Stream.of("", "", "", "disk", "disk", "disk").map(hold -> stalls(JobState.PAUSED, hold, 1)))
                .containsExactly(0, 0, 0, 0, 0, 1);
    }

    /** Looks ten minutes later, with a limit of fifteen. */
    private int stalls(JobState state, String detail, int fetched) {
        var progress = new Progress(9, 0, fetched, 0, 0, 0, 0, 0, 0, 1, 1, false, 0, 0, Duration.ZERO);
        var status = new JobStatus(
                state,
                detail,
                Optional.empty(),
                false,
                1,
                Optional.empty(),
                Optional.empty(),
                progress,
                List.of(),
                false);
        Map<String, Object> answers = Map.of("status", status, "name", "news", "directory", Path.of("news"));
        Job job = Fakes.of(Job.class, answers::get);
        now = now.plus(Duration.ofMinutes(10));
        return watch.look(List.of(job), Duration.ofMinutes(15), now).size();
    }
}
