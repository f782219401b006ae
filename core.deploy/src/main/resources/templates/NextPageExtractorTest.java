package org.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NextPageExtractorTest {
    @Test
    void followsTheAttribute(@TempDir Path folder) throws IOException {
        try (TestJob job = new TestJob(folder)) {
            Visit visit = job.page("https://example.org/news/", "text/html", "<div data-next-page=page-2></div>");

            job.run(visit, job.start(new NextPageExtractor()));

            List<String> links = visit.outlinks().stream().map(link -> link.url().toString()).toList();
            assertEquals(List.of("https://example.org/news/page-2"), links);
        }
    }
}
