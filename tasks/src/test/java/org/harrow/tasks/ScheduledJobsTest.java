package org.harrow.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.api.task.Schedule;
import org.harrow.tasks.jobs.ScheduledJobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduledJobsTest {
    @Test
    void aFileThatTheDiskOnceFailedToGiveIsReadAgain(@TempDir Path folder) {
        AtomicBoolean failing = new AtomicBoolean(true);
        Job job = Fakes.of(Job.class, method -> {
            if (method.equals("schedule") && failing.getAndSet(false)) {
                throw new RefusedException("Stale file handle", new IOException());
            }
            return Map.of("name", "news", "directory", folder, "schedule", Optional.of(Schedule.parse("every 1d")))
                    .get(method);
        });
        var scheduled = new ScheduledJobs(
                Fakes.of(Jobs.class, _ -> List.of(job)), Fakes.of(SettingsFormat.class, _ -> Map.of()));
        assertThat(scheduled.find(false).problems()).singleElement().asString().contains("Stale file handle");
        assertThat(scheduled.find(false).launches()).hasSize(1);
    }
}
