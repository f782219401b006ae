package org.harrow.tasks;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.harrow.api.control.Result;
import org.harrow.api.settings.Settings;
import org.harrow.tasks.lease.Assignment;
import org.harrow.tasks.lease.LeasedScheduler;
import org.harrow.tasks.lease.TaskRecord;
import org.harrow.tasks.report.TaskStatus;

/** The answer to {@code tasks}: what this container has, set against what the database knows. */
record Overview(Roster.Roll roll, Settings settings, TaskStatus webhook) {
    Result with(List<LeasedScheduler.Standing> standings) {
        Map<String, TaskStatus> tasks = unrecorded("new");
        List<String> remarks = new ArrayList<>();
        for (LeasedScheduler.Standing standing : standings) {
            TaskRecord record = standing.record();
            Assignment own = roll.tasks().get(record.name());
            tasks.put(record.name(), status(standing));
            if (own != null && isEnabled(own.name()) && !own.schedule().equals(record.schedule())) {
                remarks.add(
                        own.name() + " has the schedule '" + own.schedule() + "' here. A change counts once the task"
                                + " is idle; of containers that disagree, the one that started or changed it last has its way.");
            }
        }
        return result(0, tasks, remarks);
    }

    Result without(String reason, boolean failed) {
        return result(failed ? 1 : 0, unrecorded("unknown"), List.of(reason));
    }

    private TaskStatus status(LeasedScheduler.Standing standing) {
        TaskRecord record = standing.record();
        Instant now = Instant.now();
        String state;
        Instant next = standing.due();
        if (standing.holder().isPresent()) {
            state = "running";
            next = record.schedule().next(record.first(), now);
        } else if (!roll.tasks().containsKey(record.name())) {
            state = "not here";
        } else if (!isEnabled(record.name())) {
            state = "disabled";
        } else {
            state = next.isAfter(now) ? "waiting" : "due";
        }
        return new TaskStatus(
                record.name(),
                state,
                record.schedule().toString(),
                record.last(),
                standing.holder(),
                Optional.of(next));
    }

    private Map<String, TaskStatus> unrecorded(String state) {
        Map<String, TaskStatus> tasks = new HashMap<>(Map.of(webhook.name(), webhook));
        roll.tasks()
                .forEach((name, task) -> tasks.put(
                        name,
                        TaskStatus.unrecorded(
                                name,
                                isEnabled(name) ? state : "disabled",
                                task.schedule().toString())));
        return tasks;
    }

    private Result result(int status, Map<String, TaskStatus> tasks, List<String> remarks) {
        List<Result.Part> parts = new ArrayList<>();
        parts.add(TaskStatus.table(List.copyOf(tasks.values())));
        Stream.of(remarks.stream(), roll.problems().stream(), strayNames(tasks.keySet()))
                .flatMap(Function.identity())
                .forEach(remark -> parts.add(new Result.Message(remark)));
        return new Result(status, parts);
    }

    /** A misspelt name cannot be refused, since its task may be deployed later. */
    private Stream<String> strayNames(Set<String> known) {
        return Stream.of(
                        settings.get(TaskSettings.ENABLED),
                        settings.get(TaskSettings.DISABLED),
                        settings.get(TaskSettings.SCHEDULES).keySet())
                .<String>flatMap(Collection::stream)
                .filter(name -> !name.endsWith("*") && !known.contains(name))
                .distinct()
                .map(name -> "The settings name '" + name + "', but there is no such task.");
    }

    private boolean isEnabled(String name) {
        return TaskSettings.isEnabled(settings, name);
    }
}
