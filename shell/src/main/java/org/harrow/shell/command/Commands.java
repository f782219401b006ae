package org.harrow.shell.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;

/** Runs the container's command services from words. Any thread may call it. */
public final class Commands {
    public static final String SCOPE = "harrow:";

    private final Services services;

    public Commands(Services services) {
        this.services = services;
    }

    public Set<String> names() {
        return services.commands().keySet();
    }

    /** The first word names the command. Returns its status. */
    public int run(List<String> words, Caller caller, Output output) {
        return output.statusOf(() -> {
            Command command = find(words.getFirst());
            Call call = new Call(command.usage(), caller);
            Arguments arguments = call.parse(words.subList(1, words.size()), services::jobs);
            Result result = command.run(arguments);
            (arguments.flag("json") ? List.of(JsonRendering.of(result)) : TextRendering.of(result))
                    .forEach(output::line);
            return result.status();
        });
    }

    public void printList(Output output) {
        List<List<Object>> rows = services.commands().values().stream()
                .map(command -> List.<Object>of(
                        "  " + command.usage().name(), command.usage().summary()))
                .toList();
        TextRendering.aligned(rows).forEach(output::line);
    }

    /** What may follow these words, the first of which names a command. */
    public List<String> completions(List<String> words, Caller caller) {
        Usage usage = find(words.getFirst()).usage();
        Syntax syntax = new Call(usage, caller).syntax();
        for (Syntax.Entry option : syntax.options()) {
            if (option.name().equals(words.getLast()) && !option.label().isEmpty()) {
                return option.completion().words(services);
            }
        }
        List<String> completions = new ArrayList<>();
        syntax.options().forEach(option -> completions.add(option.name()));
        if (usage.onJob() && words.size() == 1) {
            services.jobs().list().forEach(job -> completions.add(job.name()));
        }
        // The job's name may be left out, so the first of the command's own operands has two possible places.
        if (words.size() <= (usage.onJob() ? 2 : 1)) {
            syntax.operands()
                    .forEach(operand -> completions.addAll(operand.completion().words(services)));
        }
        return completions;
    }

    /** How each command is called from the command line. */
    List<Syntax> syntaxes() {
        Caller caller = new Caller(Caller.here(), Optional.empty(), false);
        return services.commands().values().stream()
                .map(command -> new Call(command.usage(), caller).syntax())
                .toList();
    }

    public static String withoutScope(String word) {
        return word.startsWith(SCOPE) ? word.substring(SCOPE.length()) : word;
    }

    private Command find(String word) {
        Command command = services.commands().get(withoutScope(word));
        if (command != null) {
            return command;
        }
        throw new RefusedException(
                word.contains(".") || word.contains("/")
                        ? "a command comes first, as in 'harrow crawl URL'"
                        : "there is no command '" + Printable.line(word) + "'; 'harrow help' lists them");
    }
}
