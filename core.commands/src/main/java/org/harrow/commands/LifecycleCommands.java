package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.FLAG;
import static org.harrow.api.control.Usage.Kind.OPTION;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.Launch;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;

/** Takes a job from build to teardown. */
final class LifecycleCommands {
    private static final String SET = "Override a setting of job.yaml, as KEY=VALUE. Repeatable.";

    private LifecycleCommands() {}

    static List<Command> all() {
        Action resume = step("resume", "Go on after a pause.", Job::resume);
        Action stop = step(
                "stop", "End the crawl once the fetches in flight are stored; again, to cut them short.", Job::stop);
        return List.of(
                new Action(
                        Usage.onJob("build", "Check a job's configuration, and report every problem.")
                                .with(OPTION, "set", SET, Usage.Holds.ASSIGNMENTS)
                                .onWeb(Usage.Web.CHANGES),
                        LifecycleCommands::build),
                new Action(
                        Usage.onJob("launch", "Start crawling, or continue the latest launch.")
                                .with(FLAG, "new", "Start a new launch, and read the seeds again.")
                                .with(
                                        OPTION,
                                        "checkpoint",
                                        "Start a new launch from this checkpoint, or from 'latest'.")
                                .with(FLAG, "paused", "Load the seeds, but fetch nothing until resumed.")
                                .with(OPTION, "set", SET, Usage.Holds.ASSIGNMENTS)
                                .onWeb(Usage.Web.CHANGES),
                        LifecycleCommands::launch),
                step("pause", "Start no more fetches.", Job::pause),
                resume,
                resume.alias("unpause"),
                stop,
                stop.alias("terminate"),
                step("teardown", "End the crawl if need be, and let go of the job's folder.", Job::teardown),
                new Action(
                        Usage.onJob("checkpoint", "Save the crawl's state, to launch from later.")
                                .onWeb(Usage.Web.CHANGES),
                        arguments -> Result.of(new Result.Fields(
                                Map.of("checkpoint", arguments.job().checkpoint())))),
                new Action(
                        Usage.onJob("checkpoints", "List a job's checkpoints, newest first.")
                                .onWeb(Usage.Web.READS),
                        LifecycleCommands::checkpoints),
                new Action(
                        Usage.onJob("status", "Show a job's state and totals.").onWeb(Usage.Web.READS),
                        arguments -> new Result(
                                0,
                                Statuses.inFull(arguments.job(), arguments.job().status()))));
    }

    private static Action step(String name, String summary, Consumer<Job> step) {
        return new Action(Usage.onJob(name, summary).onWeb(Usage.Web.CHANGES), arguments -> {
            step.accept(arguments.job());
            return Result.of(Statuses.state(arguments.job()));
        });
    }

    private static Result build(Arguments arguments) {
        arguments.job().build(new LinkedHashMap<>(arguments.assignments("set")));
        return Result.of(new Result.Message("The configuration is valid."), Statuses.state(arguments.job()));
    }

    private static Result launch(Arguments arguments) {
        Launch launch = Launch.asAsked(arguments);
        if (arguments.flag("set")) {
            arguments.job().build(new LinkedHashMap<>(arguments.assignments("set")));
        }
        arguments.job().launch(launch);
        return Result.of(Statuses.state(arguments.job()));
    }

    private static Result checkpoints(Arguments arguments) {
        List<String> names = arguments.job().checkpoints();
        Result.Table table = Statuses.column("checkpoints", "checkpoint", names);
        return names.isEmpty() ? Result.of(table, new Result.Message("There are no checkpoints.")) : Result.of(table);
    }
}
