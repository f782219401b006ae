package org.harrow.rules.traps;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a job of its own, and the date by which the trap rules judge calendars. */
abstract class InTestJob {
    final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    TestJob job;

    @BeforeEach
    void createJob(@TempDir Path directory) {
        job = new TestJob(directory);
    }

    @AfterEach
    void closeJob() {
        job.close();
    }
}
