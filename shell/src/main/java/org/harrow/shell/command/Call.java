package org.harrow.shell.command;

import static org.harrow.api.control.Usage.Kind.REQUIRED;
import static org.harrow.api.control.Usage.Kind.REST;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Usage;
import org.harrow.api.control.Usage.Parameter;

/** Matches one caller's words to a command's {@link Usage}, and picks the job. */
final class Call {
    private final Usage usage;
    private final Caller caller;
    private final Syntax syntax;
    private final List<Parameter> positional = new ArrayList<>();

    Call(Usage usage, Caller caller) {
        this.usage = usage;
        this.caller = caller;
        syntax = new Syntax((caller.attached() ? Commands.SCOPE : "harrow ") + usage.name(), usage.summary());
        if (usage.onJob() && caller.attached()) {
            syntax.operand("[JOB]", "The job's name; not needed where there is only one.");
        } else if (usage.onJob()) {
            syntax.option("--out", "DIR", "The job's folder.");
        }
        usage.parameters().forEach(this::declare);
        if (!caller.attached()) {
            syntax.option("--jobs", "DIR", "Run it in the 'harrow serve' that has this jobs folder.");
        }
        syntax.flag("--json", "Print the result as JSON.");
    }

    Syntax syntax() {
        return syntax;
    }

    Arguments parse(List<String> words, Supplier<Jobs> jobs) {
        Arguments parsed = syntax.parse(words);
        List<String> operands = new ArrayList<>(parsed.all(Syntax.OPERANDS));
        Optional<Job> job = usage.onJob()
                ? Optional.of(takeJob(operands, jobs.get()))
                : caller.job().map(folder -> jobs.get().open(folder));
        Map<String, List<String>> values = new HashMap<>(parsed.values());
        values.remove(Syntax.OPERANDS);
        for (Parameter parameter : positional) {
            if (operands.isEmpty() && parameter.kind() == REQUIRED) {
                throw syntax.refusal(label(parameter) + " is missing");
            }
            List<String> taken =
                    operands.subList(0, parameter.kind() == REST ? operands.size() : Math.min(1, operands.size()));
            values.put(parameter.name(), List.copyOf(taken));
            taken.clear();
        }
        if (!operands.isEmpty()) {
            throw syntax.refusal("'" + operands.getFirst() + "' is one word too many");
        }
        return new Arguments(job, Map.copyOf(values), caller.workingDirectory());
    }

    private Job takeJob(List<String> operands, Jobs jobs) {
        if (caller.job().isEmpty() && !caller.attached()) {
            throw syntax.refusal("name the job's folder with --out DIR");
        }
        List<Job> choice =
                caller.job().map(folder -> List.of(jobs.open(folder))).orElseGet(jobs::list);
        if (choice.size() == 1) {
            Job only = choice.getFirst();
            long needed = positional.stream()
                    .filter(parameter -> parameter.kind() == REQUIRED)
                    .count();
            if (operands.size() > needed && operands.getFirst().equals(only.name())) {
                operands.removeFirst();
                return only;
            }
            boolean takesAll = operands.size() <= positional.size()
                    || positional.stream().anyMatch(parameter -> parameter.kind() == REST);
            if (takesAll || caller.job().isPresent()) {
                return only;
            }
        }
        if (operands.isEmpty()) {
            throw new RefusedException(
                    choice.isEmpty()
                            ? "there are no jobs yet; 'create NAME URL' makes one"
                            : "name the job: " + choice.stream().map(Job::name).collect(Collectors.joining(", ")));
        }
        return jobs.find(operands.removeFirst());
    }

    private void declare(Parameter parameter) {
        switch (parameter.kind()) {
            case FLAG -> syntax.flag("--" + parameter.name(), parameter.description());
            case OPTION ->
                syntax.option("--" + parameter.name(), "VALUE", parameter.description(), Completion.of(parameter));
            default -> {
                positional.add(parameter);
                syntax.operand(label(parameter), parameter.description(), Completion.of(parameter));
            }
        }
    }

    private static String label(Parameter parameter) {
        String name = parameter.name().toUpperCase(Locale.ROOT);
        return parameter.kind() == REQUIRED ? name : "[" + name + (parameter.kind() == REST ? "...]" : "]");
    }
}
