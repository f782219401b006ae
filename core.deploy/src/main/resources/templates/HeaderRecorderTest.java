package org.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderRecorderTest {
    @Test
    void notesTheHeader(@TempDir Path folder) throws IOException {
        try (TestJob job = new TestJob(folder)) {
            Visit visit = job.visit("https://example.org/");
            visit.fetched(Captures.of(200, new byte[0], "Server: nginx"));

            job.run(visit, job.start(new HeaderRecorder()));

            assertEquals(List.of("{{name}}:nginx"), visit.annotations());
        }
    }
}
