package org.harrow.tasks.lease;

import com.github.kagkarlsson.scheduler.HeartbeatState;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import javax.sql.DataSource;
import org.harrow.api.task.Task;
import org.harrow.tasks.report.LastRun;

/** Runs the occurrences whose leases db-scheduler has won, and records them. Its workers call it, several at once. */
final class Runner {
    /** A task is stopped a little before others may take it over. */
    private static final double LEASE_ENDING = 0.8;

    private static final Duration RECORD_RETRY = Duration.ofMillis(500);

    private final Holder holder;
    private final BiConsumer<String, LastRun> newFailures;
    private final Ledger ledger;
    private final CustomTask<TaskRecord> kind;
    private final Map<String, Attempt> running = new ConcurrentHashMap<>();

    /** By key. Guarded by this, so that no attempt begins unseen while its task is withdrawn. */
    private Map<String, Assignment> offered = Map.of();

    private volatile boolean stopping;
    private volatile Instant noTakeoverUntil = Instant.MIN;

    Runner(DataSource database, Holder holder, BiConsumer<String, LastRun> newFailures) {
        this.holder = holder;
        this.newFailures = newFailures;
        kind = Tasks.custom(Ledger.KIND, TaskRecord.class)
                .onDeadExecution((dead, _) -> takeOver(dead.getExecution()))
                .execute((_, context) -> {
                    run(context);
                    return (_, _) -> {};
                });
        ledger = new Ledger(database, kind, holder);
    }

    CustomTask<TaskRecord> kind() {
        return kind;
    }

    Ledger ledger() {
        return ledger;
    }

    synchronized void offer(Map<String, Assignment> byKey) {
        offered = Map.copyOf(byKey);
    }

    /** The keys of the tasks that may begin here. */
    synchronized List<String> idle() {
        return offered.keySet().stream()
                .filter(key -> !running.containsKey(key))
                .toList();
    }

    int runningCount() {
        return running.size();
    }

    synchronized void withdraw(Task task) {
        Map<String, Assignment> rest = new HashMap<>(offered);
        rest.values().removeIf(assignment -> assignment.task().equals(task));
        offered = rest;
        running.values().stream()
                .filter(attempt -> attempt.isOf(task))
                .forEach(attempt -> attempt.cutShort("its bundle left"));
    }

    synchronized void stop() {
        stopping = true;
        running.values().forEach(attempt -> attempt.cutShort("its container stopped"));
    }

    /** After an outage every lease looks dead, so their holders get time to renew them. */
    void holdTakeovers(Duration time) {
        noTakeoverUntil = Instant.now().plus(time);
    }

    private void run(ExecutionContext context) {
        Execution row = context.getExecution();
        TaskRecord record = TaskRecord.of(row);
        HeartbeatState lease = context.getCurrentlyExecuting().getHeartbeatState();
        Optional<Attempt> attempt = begin(row, record);
        try {
            if (attempt.isEmpty()) {
                store(row, row.executionTime, record);
            } else {
                conclude(row, record, attempt.get().run(() -> lease.getFractionDead() > LEASE_ENDING));
            }
        } catch (InterruptedException _) {
            // The container has given up waiting for the task. Its lease runs out, as after a crash.
            Thread.currentThread().interrupt();
        } finally {
            attempt.ifPresent(_ -> running.remove(row.getId()));
        }
    }

    private synchronized Optional<Attempt> begin(Execution row, TaskRecord record) {
        Assignment assignment = offered.get(row.getId());
        if (assignment == null || stopping || running.containsKey(row.getId())) {
            return Optional.empty();
        }
        var occurrence =
                new Task.Occurrence(row.executionTime, record.cutShort().isPresent());
        Attempt attempt = new Attempt(assignment, occurrence, holder.name());
        running.put(row.getId(), attempt);
        return Optional.of(attempt);
    }

    private void conclude(Execution row, TaskRecord record, LastRun run) throws InterruptedException {
        if (run.outcome() == LastRun.Outcome.INTERRUPTED) {
            store(row, row.executionTime, record.interrupted(run, Instant.now()));
            return;
        }
        boolean repeated = record.last().map(LastRun::result).equals(Optional.of(run.result()));
        if (run.outcome() == LastRun.Outcome.FAILED && !repeated) {
            newFailures.accept(record.name(), run);
        }
        store(row, record.nextAfter(run.time(), Instant.now()), record.finished(run));
    }

    /** db-scheduler would try once, and a run that ended during an outage would be taken for dead and repeated. */
    private void store(Execution row, Instant due, TaskRecord record) throws InterruptedException {
        while (true) {
            try {
                ledger.release(row, due, record);
                return;
            } catch (RuntimeException _) {
                if (stopping) {
                    return;
                }
                Thread.sleep(RECORD_RETRY);
            }
        }
    }

    /** Frees a lease that has run out. The occurrence keeps its time, for whichever container has the task. */
    private void takeOver(Execution dead) {
        if (running.containsKey(dead.getId()) || Instant.now().isBefore(noTakeoverUntil)) {
            return;
        }
        var lost = new LastRun(
                dead.lastHeartbeat,
                dead.pickedBy,
                LastRun.Outcome.INTERRUPTED,
                "its holder stopped renewing the lease");
        ledger.release(dead, dead.executionTime, TaskRecord.of(dead).interrupted(lost, dead.lastHeartbeat));
    }
}
