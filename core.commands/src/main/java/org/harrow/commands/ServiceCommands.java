package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.REQUIRED;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Plugins;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;

/** Shows and switches the services of a job, and the plug-ins that they come from. */
record ServiceCommands(Jobs jobs, Supplier<Optional<Plugins>> plugins) {
    List<Command> all() {
        return List.of(
                new Action(
                        Usage.onJob(
                                        "chains",
                                        "Show a running job's rules and chains in order, with counts and time spent.")
                                .onWeb(Usage.Web.READS),
                        ServiceCommands::chains),
                new Action(
                        Usage.of("plugins", "List the plug-in files and the inactive services, each with its problem.")
                                .onWeb(Usage.Web.READS),
                        this::listPlugins),
                toggle("enable", "Switch a service on in a running job.", true),
                toggle("disable", "Switch a service off in a running job.", false));
    }

    private static Result chains(Arguments arguments) {
        List<List<Object>> rows = arguments.job().crawl().steps().stream()
                .map(step -> List.<Object>of(
                        word(step.stage().chain()),
                        word(step.stage()),
                        step.name(),
                        step.bundle(),
                        step.version(),
                        step.required(),
                        step.count(),
                        step.failures(),
                        step.time().toMillis()))
                .toList();
        return Result.of(new Result.Table(
                "steps",
                List.of("chain", "stage", "name", "bundle", "version", "required", "count", "failures", "ms"),
                rows));
    }

    private Result listPlugins(Arguments arguments) {
        List<List<Object>> files = plugins.get().map(Plugins::list).orElse(List.of()).stream()
                .map(plugin -> List.<Object>of(
                        String.valueOf(plugin.file().getFileName()),
                        plugin.symbolicName(),
                        plugin.version(),
                        plugin.problem().isEmpty(),
                        plugin.problem()))
                .toList();
        List<List<Object>> inactive = new ArrayList<>();
        for (Job job : arguments.target().map(List::of).orElseGet(new Reach(jobs, arguments)::list)) {
            try {
                job.crawl()
                        .inactiveServices()
                        .forEach((service, reason) -> inactive.add(List.of(job.name(), service, reason)));
            } catch (RefusedException _) {
                // Only a launched job has services.
            }
        }
        List<Result.Part> parts = new ArrayList<>();
        if (files.isEmpty()) {
            parts.add(new Result.Message("The plug-ins folder holds no files."));
        }
        parts.add(new Result.Table("plugins", List.of("file", "bundle", "version", "active", "problem"), files));
        parts.add(new Result.Table("inactive", List.of("job", "service", "why-inactive"), inactive));
        return new Result(0, parts);
    }

    private static Action toggle(String name, String summary, boolean enabled) {
        return new Action(
                Usage.onJob(name, summary)
                        .with(REQUIRED, "service", "Its name, as 'chains' or 'plugins' shows it.")
                        .onWeb(Usage.Web.CHANGES),
                arguments -> {
                    String service = arguments.required("service");
                    arguments.job().crawl().setEnabled(service, enabled);
                    return Result.message(
                            service + " is " + name + "d in " + arguments.job().name() + ".");
                });
    }

    private static String word(Enum<?> constant) {
        return constant.name().equals("NONE") ? "-" : constant.name().toLowerCase(Locale.ROOT);
    }
}
