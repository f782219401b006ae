package org.harrow.tasks;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;

/** One of the commands for tasks. */
record TaskCommand(Usage usage, Function<Arguments, Result> action) implements Command {
    static List<Command> all(Supplier<Timetable> timetable) {
        return List.of(
                new TaskCommand(
                        Usage.of("tasks", "List the scheduled tasks, with last run, result, holder and next run.")
                                .onWeb(Usage.Web.READS),
                        _ -> timetable.get().list()),
                new TaskCommand(
                        onTask("task-run", "Run a task now; its schedule stays as it is."),
                        given -> timetable.get().runNow(given.required("task"))),
                new TaskCommand(
                        onTask("task-forget", "Delete the record of a task that is gone."),
                        given -> timetable.get().forget(given.required("task"))));
    }

    @Override
    public Result run(Arguments arguments) {
        return action.apply(arguments);
    }

    private static Usage onTask(String name, String summary) {
        return Usage.of(name, summary)
                .with(Usage.Kind.REQUIRED, "task", "Its name, as 'tasks' shows it.")
                .onWeb(Usage.Web.CHANGES);
    }
}
