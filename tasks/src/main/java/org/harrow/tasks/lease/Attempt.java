package org.harrow.tasks.lease;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.harrow.api.task.Task;
import org.harrow.tasks.report.Causes;
import org.harrow.tasks.report.LastRun;
import org.jspecify.annotations.Nullable;

/**
 * One call of a task. It has a thread of its own, so that interrupting it never reaches a thread that uses the database:
 * that would close H2's file.
 */
final class Attempt {
    private static final Duration LEASE_CHECK = Duration.ofMillis(100);

    private final Assignment assignment;
    private final String holder;
    private final Instant started = Instant.now();
    private final CompletableFuture<LastRun> ended = new CompletableFuture<>();
    private final Thread thread;
    private volatile @Nullable String cutBecause;

    Attempt(Assignment assignment, Task.Occurrence occurrence, String holder) {
        this.assignment = assignment;
        this.holder = holder;
        thread = Thread.ofPlatform()
                .name("harrow-task-" + assignment.name())
                .daemon()
                .unstarted(() -> ended.complete(call(occurrence)));
    }

    /** Runs the task to its end, and interrupts it if others may be about to take it over. */
    LastRun run(BooleanSupplier leaseIsEnding) throws InterruptedException {
        thread.start();
        while (!thread.join(LEASE_CHECK)) {
            if (cutBecause == null && !assignment.outlivesLease() && leaseIsEnding.getAsBoolean()) {
                cutShort("its lease could not be renewed");
            }
        }
        return ended.join();
    }

    boolean isOf(Task task) {
        return assignment.task().equals(task);
    }

    /** From any thread. */
    void cutShort(String reason) {
        cutBecause = reason;
        thread.interrupt();
    }

    private LastRun call(Task.Occurrence occurrence) {
        try {
            return report(LastRun.Outcome.OK, Objects.toString(assignment.task().run(occurrence), ""));
        } catch (Throwable e) {
            String reason = cutBecause;
            return reason == null
                    ? report(LastRun.Outcome.FAILED, Causes.of(e))
                    : report(LastRun.Outcome.INTERRUPTED, reason);
        }
    }

    private LastRun report(LastRun.Outcome outcome, String words) {
        return new LastRun(started, holder, outcome, words);
    }
}
