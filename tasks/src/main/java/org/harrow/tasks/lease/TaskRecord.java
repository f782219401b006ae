package org.harrow.tasks.lease;

import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.Execution;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.harrow.api.task.Schedule;
import org.harrow.tasks.report.LastRun;
import tools.jackson.jr.ob.JSON;

/**
 * What is stored of a task, beside its lease and the time at which it is due. Immutable.
 *
 * @param first the schedule's first occurrence
 * @param cutShort when the last attempt broke off, while its occurrence is still to be finished
 */
public record TaskRecord(
        String name, Schedule schedule, Instant first, Optional<Instant> cutShort, Optional<LastRun> last) {
    /** JSON, since Java serialization would let whoever can write to the database run code here. */
    static final Serializer AS_JSON = new Serializer() {
        @Override
        public byte[] serialize(Object record) {
            return JSON.std.asBytes(((TaskRecord) record).stored());
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] json) {
            return type.cast(from(JSON.std.mapFrom(json)));
        }
    };

    static TaskRecord of(Execution execution) {
        return (TaskRecord) execution.taskInstance.getData();
    }

    TaskRecord finished(LastRun run) {
        return new TaskRecord(name, schedule, first, Optional.empty(), Optional.of(run));
    }

    TaskRecord interrupted(LastRun run, Instant when) {
        return new TaskRecord(name, schedule, first, Optional.of(when), Optional.of(run));
    }

    /**
     * When the task is due after an attempt that ran to its end. Occurrences that fell within a run are left out. Those
     * that fell between a broken-off attempt and this one were downtime, and the first of them is caught up.
     */
    Instant nextAfter(Instant started, Instant ended) {
        return cutShort.map(time -> schedule.next(first, time))
                .filter(missed -> missed.isBefore(started))
                .orElseGet(() -> schedule.next(first, ended));
    }

    private Map<String, Object> stored() {
        Map<String, Object> stored =
                new TreeMap<>(Map.of("name", name, "schedule", schedule.toString(), "first", first.toString()));
        cutShort.ifPresent(time -> stored.put("cut-short", time.toString()));
        last.ifPresent(run -> stored.put("last", run.stored()));
        return stored;
    }

    private static TaskRecord from(Map<String, Object> stored) {
        return new TaskRecord(
                String.valueOf(stored.get("name")),
                Schedule.parse(String.valueOf(stored.get("schedule"))),
                Instant.parse(String.valueOf(stored.get("first"))),
                Optional.ofNullable((String) stored.get("cut-short")).map(Instant::parse),
                Optional.ofNullable((Map<?, ?>) stored.get("last")).map(LastRun::from));
    }
}
