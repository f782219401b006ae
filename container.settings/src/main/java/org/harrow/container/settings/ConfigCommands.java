package org.harrow.container.settings;

import static org.harrow.api.control.Usage.Kind.OPTIONAL;
import static org.harrow.api.control.Usage.Kind.REQUIRED;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.Setting;
import org.harrow.api.spi.SettingsFormat;

/** {@code config}, {@code config-set} and {@code config-reset}. */
record ConfigCommands(Supplier<Keeper> keeper, SettingsFormat format) {
    private static final List<String> COLUMNS = List.of("key", "value", "from", "privileged", "description");

    private record Simple(Usage usage, Function<Arguments, Result> body) implements Command {
        @Override
        public Result run(Arguments arguments) {
            return body.apply(arguments);
        }
    }

    List<Command> all() {
        return List.of(
                new Simple(
                        Usage.of("config", "Show the container's settings, with secrets masked.")
                                .with(OPTIONAL, "key", "Only the settings that start with this.")
                                .onWeb(Usage.Web.READS),
                        this::show),
                new Simple(
                        Usage.of("config-set", "Change a setting of the container, at once and for good.")
                                .with(REQUIRED, "key", "The setting, as 'config' lists it.")
                                .with(REQUIRED, "value", "Lists are [a, b] and maps {k: v}.", Usage.Holds.VALUE)
                                .onWeb(Usage.Web.CHANGES),
                        this::set),
                new Simple(
                        Usage.of("config-reset", "Give a setting of the container its default again.")
                                .with(REQUIRED, "key", "The setting, as 'config' lists it.")
                                .onWeb(Usage.Web.CHANGES),
                        this::reset));
    }

    private Result show(Arguments arguments) {
        Keeper.View view = keeper.get().view();
        String prefix = arguments.optional("key").orElse("");
        List<List<Object>> rows = view.declared().all().stream()
                .filter(setting -> setting.key().startsWith(prefix))
                .map(setting -> row(view, setting))
                .toList();
        List<String> dormant = view.values().keySet().stream()
                .filter(key ->
                        key.startsWith(prefix) && view.declared().find(key).isEmpty())
                .toList();
        if (rows.isEmpty() && dormant.isEmpty() && !prefix.isEmpty()) {
            throw new RefusedException(view.declared().unknown(prefix));
        }
        List<Result.Part> parts = new ArrayList<>(List.of(new Result.Table("settings", COLUMNS, rows)));
        if (!dormant.isEmpty()) {
            parts.add(new Result.Message("Kept for services that are absent: " + String.join(", ", dormant)
                    + ". 'config-reset KEY' forgets one."));
        } else if (rows.isEmpty()) {
            parts.add(new Result.Message("No service of this container has settings."));
        }
        view.troubles().forEach(trouble -> parts.add(new Result.Message(trouble)));
        return new Result(0, parts);
    }

    private List<Object> row(Keeper.View view, Setting<?> setting) {
        Object stored = view.values().get(setting.key());
        return List.of(
                setting.key(),
                shown(view, setting),
                stored == null ? "default" : "stored",
                setting.isPrivileged() || (stored != null && view.declared().isPrivileged(setting.key(), stored)),
                setting.description());
    }

    private Result set(Arguments arguments) {
        String key = arguments.required("key");
        return outcome(key, keeper.get().set(Map.of(key, arguments.required("value")), arguments.fromWeb()));
    }

    private Result reset(Arguments arguments) {
        String key = arguments.required("key");
        return outcome(key, keeper.get().reset(key, arguments.fromWeb()));
    }

    /** A value that a service then fails on stays stored: its database may only be down for the moment. */
    private Result outcome(String key, List<Member> concerned) {
        List<String> answers = Keeper.answers(concerned);
        Keeper.View view = keeper.get().view();
        List<Result.Part> parts = new ArrayList<>();
        parts.add(new Result.Message(view.declared()
                .find(key)
                .map(setting -> shown(view, setting))
                .map(text -> key + " is now " + (text.isEmpty() ? "empty" : text) + ".")
                .orElse(key + " is forgotten.")));
        answers.forEach(answer -> parts.add(new Result.Message(answer)));
        boolean failed = concerned.stream()
                .anyMatch(member -> member.idle().isDone() && member.failure().isPresent());
        return new Result(failed ? 1 : 0, parts);
    }

    private String shown(Keeper.View view, Setting<?> setting) {
        Object stored = view.values().get(setting.key());
        return stored == null
                ? setting.defaultText()
                : format.asText(view.declared().mask(setting.key(), stored));
    }
}
