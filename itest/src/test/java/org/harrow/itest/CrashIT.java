package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.harrow.itest.crash.CrashTrial;
import org.harrow.itest.crash.Moment;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The short form of {@code bench/run crash}. */
@Order(0)
class CrashIT {
    @Test
    void aCrawlThatIsKilledAtEveryMomentEndsAsAnUndisturbedOne(@TempDir Path folder) throws Exception {
        try (CrashTrial trial = new CrashTrial(folder, Moment.values().length, 1)) {
            assertThat(trial.run().warcs()).as("WARCs, which must have rolled").isGreaterThan(5);
        }
    }
}
