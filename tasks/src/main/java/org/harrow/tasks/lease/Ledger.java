package org.harrow.tasks.lease;

import com.github.kagkarlsson.scheduler.ScheduledExecutionsFilter;
import com.github.kagkarlsson.scheduler.SystemClock;
import com.github.kagkarlsson.scheduler.TaskResolver;
import com.github.kagkarlsson.scheduler.event.SchedulerListeners;
import com.github.kagkarlsson.scheduler.exceptions.ExecutionException;
import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.JdbcTaskRepository;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.RescheduleUpdate;
import com.github.kagkarlsson.scheduler.task.ScheduledTaskInstance;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.harrow.api.task.Schedule;
import org.harrow.tasks.database.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The tasks' records. It uses db-scheduler's repository and not its client, since only that changes a row on condition
 * that nobody has since it was read. Any thread may call it; failures of the database are unchecked.
 */
final class Ledger {
    /**
     * db-scheduler knows its tasks when it is built, and deletes the rows of others after a while. Ours come and go, and
     * differ between containers, so to it they are all instances of this one.
     */
    static final String KIND = "harrow";

    private final JdbcTaskRepository rows;

    Ledger(DataSource database, Task<TaskRecord> kind, Holder holder) {
        SystemClock clock = new SystemClock();
        rows = new JdbcTaskRepository(
                database,
                true,
                new DefaultJdbcCustomization(false),
                Schema.TABLE,
                new TaskResolver(SchedulerListeners.NOOP, clock, List.of(kind)),
                holder::name,
                TaskRecord.AS_JSON,
                false,
                clock);
    }

    /** By key. */
    Map<String, Execution> all() {
        Map<String, Execution> all = new TreeMap<>();
        rows.getScheduledExecutions(ScheduledExecutionsFilter.all(), KIND, row -> all.put(row.getId(), row));
        return all;
    }

    /** Gives a task a record with its schedule. False if that has to wait, because the record is in use. */
    boolean enter(String key, Assignment assignment, @Nullable Execution row) {
        Schedule schedule = assignment.schedule();
        // Both databases round finer times, and an occurrence must come back as it went in.
        Instant first = schedule.first(Instant.now().truncatedTo(ChronoUnit.MILLIS));
        if (row == null) {
            var fresh = new TaskRecord(assignment.name(), schedule, first, Optional.empty(), Optional.empty());
            return rows.createIfNotExists(new ScheduledTaskInstance(new TaskInstance<>(KIND, key, fresh), first));
        }
        TaskRecord stored = TaskRecord.of(row);
        if (stored.schedule().equals(schedule)) {
            return true;
        }
        var changed = new TaskRecord(stored.name(), schedule, first, stored.cutShort(), stored.last());
        return !row.picked && release(row, stored.cutShort().isPresent() ? row.executionTime : first, changed);
    }

    /** Stores a record and ends its lease, if any. False if the row has changed since it was read. */
    boolean release(Execution row, Instant due, TaskRecord record) {
        try {
            return rows.reschedule(
                    row, RescheduleUpdate.toExecutionTime(due).data(record).build());
        } catch (ExecutionException _) {
            return false;
        }
    }

    /** False if the row has changed since it was read. */
    boolean remove(Execution row) {
        try {
            rows.remove(row);
            return true;
        } catch (ExecutionException _) {
            return false;
        }
    }
}
