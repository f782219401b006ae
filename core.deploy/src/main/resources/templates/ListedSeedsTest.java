package org.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListedSeedsTest {
    @Test
    void announcesEachLine(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("sites.txt"), "https://example.org/\n\nhttps://example.net/\n");
        try (TestJob job = new TestJob(folder).set("{{name}}.list", "sites.txt")) {
            job.start(new ListedSeeds()).announce(job.seeds());

            List<String> seeds = job.seeds().added().stream().map(seed -> seed.url().toString()).toList();
            assertEquals(List.of("https://example.org/", "https://example.net/"), seeds);
        }
    }
}
