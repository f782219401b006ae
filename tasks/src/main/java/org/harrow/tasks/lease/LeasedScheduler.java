package org.harrow.tasks.lease;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.Execution;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.IntSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.harrow.api.control.RefusedException;
import org.harrow.api.task.Schedule;
import org.harrow.api.task.Task;
import org.harrow.tasks.database.Schema;
import org.harrow.tasks.report.LastRun;

/**
 * This container's part in running the tasks of one database. Any thread may call it, though only one may {@link #offer}.
 * Failures of the database are unchecked; it goes on by itself when the database is back.
 */
public final class LeasedScheduler implements AutoCloseable {
    private static final int HEARTBEATS_PER_LEASE = 6;
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);

    private final Holder holder;
    private final Duration lease;
    private final Runner runner;
    private final Ledger ledger;
    private final Scheduler scheduler;

    /**
     * The schedule that was last entered for each key. A container enters its own once, so of two that disagree the later
     * one has its way, and they do not undo each other for ever.
     */
    private final Map<String, Schedule> entered = new HashMap<>();

    /** Starts to poll. A failure is new if the run before did not fail in the same words. */
    public LeasedScheduler(
            DataSource database,
            Holder holder,
            Duration lease,
            IntSupplier maxRunning,
            BiConsumer<String, LastRun> newFailures) {
        this.holder = holder;
        this.lease = lease;
        runner = new Runner(database, holder, newFailures);
        ledger = runner.ledger();
        ThreadFactory threads = Thread.ofPlatform()
                .name("harrow-leases-", 1)
                .daemon()
                // db-scheduler does not catch a database's failure as it takes a lease. The next poll tries again.
                .uncaughtExceptionHandler((_, e) -> Logger.getLogger(LeasedScheduler.class.getName())
                        .log(Level.WARNING, "a lease was not taken", e))
                .factory();
        scheduler = Scheduler.create(database, runner.kind())
                .tableName(Schema.TABLE)
                .schedulerName(holder::name)
                .serializer(TaskRecord.AS_JSON)
                .jdbcCustomization(new DueHere(runner, maxRunning))
                .pollingInterval(POLL)
                .heartbeatInterval(lease.dividedBy(HEARTBEATS_PER_LEASE))
                .missedHeartbeatsLimit(HEARTBEATS_PER_LEASE)
                .executorService(Executors.newCachedThreadPool(threads))
                .dueExecutor(Executors.newSingleThreadExecutor(threads))
                .housekeeperExecutor(Executors.newScheduledThreadPool(2, threads))
                .shutdownMaxWait(STOP_PATIENCE)
                .build();
        scheduler.start();
    }

    /** Makes these the tasks that run here. Call it again and again: a record that is in use is changed later. */
    public void offer(Collection<Assignment> assignments) {
        Map<String, Assignment> ready = new HashMap<>();
        boolean news = false;
        try {
            Map<String, Execution> rows = ledger.all();
            for (Assignment assignment : assignments) {
                String key = holder.keyOf(assignment);
                boolean known = rows.containsKey(key) && Objects.equals(assignment.schedule(), entered.get(key));
                if (known || ledger.enter(key, assignment, rows.get(key))) {
                    entered.put(key, assignment.schedule());
                    ready.put(key, assignment);
                    news |= !known;
                }
            }
        } catch (RuntimeException e) {
            holdTakeovers();
            throw e;
        } finally {
            runner.offer(ready);
        }
        if (news) {
            scheduler.triggerCheckForDueExecutions();
        }
    }

    /** Notes that the database is out of reach just now. */
    public void holdTakeovers() {
        runner.holdTakeovers(lease);
    }

    /** Interrupts a task whose service is leaving. */
    public void withdraw(Task task) {
        runner.withdraw(task);
    }

    /** Every record, except those that other containers have for themselves. */
    public List<Standing> standings() {
        return rows().map(LeasedScheduler::standingOf).toList();
    }

    /**
     * The runs of other containers that are under way, or were their task's last and went well. One that failed may have
     * done so only because this container still holds the job's folder.
     */
    public List<RivalRun> rivalRuns() {
        return rows().flatMap(row -> {
                    TaskRecord record = TaskRecord.of(row);
                    return row.picked
                            ? Stream.of(new RivalRun(record.name(), row.pickedBy, row.lastHeartbeat))
                            : record
                                    .last()
                                    .filter(run -> run.outcome() == LastRun.Outcome.OK)
                                    .map(run -> new RivalRun(record.name(), run.holder(), run.time()))
                                    .stream();
                })
                .filter(run -> !run.holder().equals(holder.name()))
                .toList();
    }

    /** Makes a task due now, unless it is due already. */
    public void runNow(String name) {
        Execution row = idleRow(name);
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        if (row.executionTime.isAfter(now) && !ledger.release(row, now, TaskRecord.of(row))) {
            throw new RefusedException(name + " has just been started");
        }
        scheduler.triggerCheckForDueExecutions();
    }

    public void forget(String name) {
        if (!ledger.remove(idleRow(name))) {
            throw new RefusedException(name + " has just been started");
        }
    }

    /** Interrupts the tasks that run, and gives their leases back, so that another container can go on at once. */
    @Override
    public void close() {
        runner.stop();
        scheduler.stop();
    }

    private static Standing standingOf(Execution row) {
        return new Standing(TaskRecord.of(row), row.executionTime, Optional.ofNullable(row.pickedBy));
    }

    private Stream<Execution> rows() {
        return ledger.all().values().stream().filter(row -> !holder.isAnothersOwn(row.getId()));
    }

    private Execution idleRow(String name) {
        Execution row = rows().filter(any -> TaskRecord.of(any).name().equals(name))
                .findFirst()
                .orElseThrow(() -> new RefusedException("no task '" + name + "' has a record; 'tasks' lists them"));
        if (row.picked) {
            throw new RefusedException(name + " is running, held by " + row.pickedBy);
        }
        return row;
    }

    /** A record as it was read, with the holder of its lease while it runs. */
    public record Standing(TaskRecord record, Instant due, Optional<String> holder) {}
}
