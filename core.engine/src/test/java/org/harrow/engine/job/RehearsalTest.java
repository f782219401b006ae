package org.harrow.engine.job;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.Job;
import org.harrow.api.control.Launch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    /** In a container its failure shows only as a slow first answer. */
    @Test
    @Timeout(120)
    void goesThroughAndLeavesTheRealJobUnlocked(@TempDir Path folder, @TempDir Path scratch) throws Exception {
        try (JobManager jobs = new JobManager(new NoOffers(), List::of)) {
            Job job = jobs.create(folder, Map.of("disk.min-free", "0")).orElseThrow();
            job.launch(new Launch(Launch.Mode.NEW, false, ""));
            job.ended().get();
            jobs.shutDown();

            assertThatNoException().isThrownBy(() -> new Rehearsal(new NoOffers(), job).askIn(scratch));
            assertThatNoException().isThrownBy(() -> new FolderLock(new JobFolder(folder)).close());
        }
    }
}
