package org.harrow.engine.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.StateFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TallyTest {
    private static final Seed SEED = Seed.of(WebUrl.parse("http://example.org/"), "test");

    @TempDir
    Path job;

    @Test
    void aSeedIsMissedOnceUntilALaterRunCapturesIt() throws IOException {
        assertThat(missedAndCapturedAfterRunWith(503)).containsExactly(1L, 0L);
        assertThat(missedAndCapturedAfterRunWith(404)).containsExactly(1L, 0L);
        assertThat(missedAndCapturedAfterRunWith(200)).containsExactly(0L, 1L);
        assertThat(missedAndCapturedAfterRunWith(404)).containsExactly(0L, 1L);
    }

    private List<Long> missedAndCapturedAfterRunWith(int status) throws IOException {
        try (CrawlState state = new CrawlState(new StateFolder(job.resolve("state")), job, _ -> {})) {
            SeedTable seeds = new SeedTable(state);
            Tally tally = new Tally(state, new Counters(state), seeds);
            long id = seeds.all().findFirst().map(SeedTable.Entry::id).orElseGet(() -> seeds.add(SEED, true));
            state.atomically(() -> tally.count(LogEntry.skipped(Candidate.of(SEED), status, ""), id));
            state.commit();
            return List.of(tally.get(Tally.Total.SEEDS_MISSED), tally.get(Tally.Total.SEEDS_CAPTURED));
        }
    }
}
