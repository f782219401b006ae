package org.harrow.tasks.report;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Result;

/**
 * One line of {@code tasks}. Immutable.
 *
 * @param holder of the lease, while the task runs
 */
public record TaskStatus(
        String name,
        String state,
        String schedule,
        Optional<LastRun> last,
        Optional<String> holder,
        Optional<Instant> next) {
    private static final List<String> COLUMNS =
            List.of("task", "state", "schedule", "last-run", "holder", "next-run", "result");

    /** For a task of which the database has told nothing. */
    public static TaskStatus unrecorded(String name, String state, String schedule) {
        return new TaskStatus(name, state, schedule, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public static Result.Table table(List<TaskStatus> tasks) {
        return new Result.Table(
                "tasks",
                COLUMNS,
                tasks.stream()
                        .sorted(Comparator.comparing(TaskStatus::name))
                        .map(TaskStatus::row)
                        .toList());
    }

    private List<Object> row() {
        return List.of(
                name,
                state,
                schedule,
                shown(last.map(LastRun::time)),
                holder.or(() -> last.map(LastRun::holder)).orElse(""),
                shown(next),
                last.map(LastRun::result).orElse(""));
    }

    private static String shown(Optional<Instant> time) {
        return time.map(at -> at.truncatedTo(ChronoUnit.SECONDS).toString()).orElse("");
    }
}
