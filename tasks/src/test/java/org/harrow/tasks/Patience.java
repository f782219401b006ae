package org.harrow.tasks;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits that are no measure of speed, and that ignore the threads of tests that run alongside. */
public final class Patience {
    private Patience() {}

    public static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofMinutes(1)).dontCatchUncaughtExceptions();
    }
}
