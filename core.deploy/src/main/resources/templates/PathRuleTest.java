package org.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.harrow.api.plugin.Decision;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathRuleTest {
    @Test
    void rejectsOnlyTheAvoidedPaths(@TempDir Path folder) throws IOException {
        try (TestJob job = new TestJob(folder).set("{{name}}.avoid", "/print/")) {
            PathRule rule = job.start(new PathRule());

            assertEquals(Decision.REJECT, rule.decide(job.visit("https://example.org/print/1")));
            assertEquals(Decision.NONE, rule.decide(job.visit("https://example.org/read/1")));
        }
    }
}
