package org.harrow.api.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeapShareTest {
    @TempDir
    Path scratch;

    @Test
    void aLargeClaimWaitsForTheOneBeforeItAndSmallOnesDoNot() throws Exception {
        try (Visit second = visit();
                Visit small = visit()) {
            FutureTask<Boolean> waiting;
            try (Visit first = visit()) {
                assertThat(claimAll(first)).isTrue();
                waiting = startWaiting(second);

                assertThat(HeapShare.of(small).claim().add(1000)).isTrue();
                assertThat(waiting).isNotDone();
            }
            assertThat(waiting.get()).isTrue();
        }
    }

    @Test
    void cancellingAVisitEndsItsWait() throws Exception {
        try (Visit first = visit();
                Visit second = visit()) {
            assertThat(claimAll(first)).isTrue();
            FutureTask<Boolean> waiting = startWaiting(second);

            second.cancel();

            assertThat(waiting.get()).isFalse();
        }
    }

    @Test
    void aClosedClaimGivesBackAllButWhatWasKept() {
        try (Visit visit = visit()) {
            try (HeapShare.Claim claim = HeapShare.of(visit).claim()) {
                assertThat(claim.add(1)).isTrue();
                claim.keep();
                assertThat(claim.add(HeapShare.MAX_BYTES - 1)).isTrue();
            }
            assertThat(claimAll(visit)).isFalse();
            assertThat(HeapShare.of(visit).claim().add(HeapShare.MAX_BYTES - 1)).isTrue();
        }
    }

    private static FutureTask<Boolean> startWaiting(Visit visit) {
        var claim = new FutureTask<>(() -> claimAll(visit));
        Thread thread = Thread.ofVirtual().start(claim);
        await().until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return claim;
    }

    private static boolean claimAll(Visit visit) {
        return HeapShare.of(visit).claim().add(HeapShare.MAX_BYTES);
    }

    private Visit visit() {
        return new Visit(
                Candidate.of(Seed.of(WebUrl.parse("http://site.test/"), "test")), Settings.of(Map.of()), scratch);
    }
}
