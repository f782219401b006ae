package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.FLAG;
import static org.harrow.api.control.Usage.Kind.OPTIONAL;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.Setting;

/** {@code settings}: a job's effective values, or every declaration. */
record SettingsCommand(Jobs jobs, Supplier<List<Setting<?>>> ofContainer) implements Command {
    @Override
    public Usage usage() {
        return Usage.of("settings", "Show a job's settings, or without a job every setting and its default.")
                .with(OPTIONAL, "job", "The job's name.")
                .with(FLAG, "all", "Include the settings that the job leaves at their defaults.")
                .with(FLAG, "reference", "Describe every setting, as Markdown.")
                .onWeb(Usage.Web.READS);
    }

    @Override
    public Result run(Arguments arguments) {
        if (arguments.flag("reference")) {
            return new Result(
                    0,
                    SettingsReference.lines(jobs.settings(), ofContainer.get()).stream()
                            .<Result.Part>map(Result.Message::new)
                            .toList());
        }
        return Result.of(arguments
                .optional("job")
                .map(new Reach(jobs, arguments)::find)
                .or(arguments::target)
                .map(job -> effective(job, arguments.flag("all")))
                .orElseGet(this::declared));
    }

    private Result.Table declared() {
        return new Result.Table(
                "settings",
                List.of("key", "default", "description"),
                jobs.settings().stream()
                        .map(setting -> List.<Object>of(setting.key(), setting.defaultText(), setting.description()))
                        .toList());
    }

    private Result.Table effective(Job job, boolean all) {
        SortedMap<String, List<Object>> rows = new TreeMap<>();
        if (all) {
            jobs.settings()
                    .forEach(setting ->
                            rows.put(setting.key(), List.of(setting.key(), "default", setting.defaultText())));
        }
        job.settings().forEach((key, value) -> rows.put(key, List.of(key, "job", written(value))));
        return new Result.Table("settings", List.of("key", "from", "value"), List.copyOf(rows.values()));
    }

    private static String written(Object value) {
        return switch (value) {
            case List<?> list ->
                list.stream().map(SettingsCommand::written).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + written(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }
}
