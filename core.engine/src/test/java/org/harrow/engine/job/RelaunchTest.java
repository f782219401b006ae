package org.harrow.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Launch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RelaunchTest {
    @Test
    @Timeout(120)
    void aLaunchByAListenerHasAnEndOfItsOwn(@TempDir Path folder) throws Exception {
        CompletableFuture<CompletableFuture<JobStatus>> secondEnd = new CompletableFuture<>();
        JobListener relauncher = event -> {
            if (event instanceof JobEvent.StateChanged(Job job, JobState state)
                    && state == JobState.FINISHED
                    && !secondEnd.isDone()) {
                job.launch(new Launch(Launch.Mode.NEW, true, ""));
                secondEnd.complete(job.ended());
            }
        };
        try (JobManager jobs = new JobManager(new NoOffers(), () -> List.of(relauncher))) {
            Job job = jobs.create(folder, Map.of("disk.min-free", "0")).orElseThrow();
            job.launch(new Launch(Launch.Mode.NEW, true, ""));
            CompletableFuture<JobStatus> firstEnd = job.ended();
            job.resume();

            assertThat(firstEnd.get().endReason()).contains(EndReason.EXHAUSTED);
            assertThat(secondEnd.get()).isNotDone();
            job.stop();
            assertThat(secondEnd.get().get().endReason()).contains(EndReason.STOPPED);
        }
    }
}
