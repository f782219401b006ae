package org.harrow.console.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.control.Usage.Holds;
import org.harrow.api.control.Usage.Kind;
import org.harrow.api.control.Usage.Parameter;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.HttpProblem;

/** The commands that are open to the web, and the one way in which pages and API run them. Any thread may call it. */
public record WebCommands(Supplier<List<Command>> services, Jobs jobs, JobEditor editor) {
    /** By name. */
    public List<Usage> usages() {
        return commands().values().stream().map(Command::usage).toList();
    }

    public Optional<Usage> find(String name) {
        return Optional.ofNullable(commands().get(name)).map(Command::usage);
    }

    public Usage usage(String name) {
        return command(name).usage();
    }

    public static Map<String, Object> describe(Usage usage) {
        List<Map<String, Object>> parameters = offered(usage).stream()
                .map(parameter -> Data.of(
                        "name",
                        parameter.name(),
                        "kind",
                        parameter.kind().name().toLowerCase(Locale.ROOT),
                        "description",
                        parameter.description()))
                .toList();
        return Data.of(
                "name",
                usage.name(),
                "summary",
                usage.summary(),
                "on-job",
                usage.onJob(),
                "changes",
                usage.web() == Usage.Web.CHANGES,
                "parameters",
                parameters);
    }

    public static List<Parameter> offered(Usage usage) {
        return usage.parameters().stream()
                .filter(parameter -> parameter.holds() != Holds.LOCAL)
                .toList();
    }

    /** Whether the parameter takes a setting's value, which stays whole even if it is a list or has several lines. */
    public static boolean holdsValue(Usage usage, String parameter) {
        return holding(usage, Holds.VALUE).anyMatch(parameter::equals);
    }

    /** Any site can make a browser follow a link, so a GET must change nothing. */
    public static void requireReading(Usage usage, Exchange exchange) {
        if (usage.web() != Usage.Web.READS) {
            exchange.response().setHeader("Allow", "POST");
            throw new HttpProblem(405, usage.name() + " changes something, so it takes POST");
        }
    }

    /** The result of a command without arguments. */
    public Map<String, Object> ask(String name, Job job) throws IOException {
        return run(name, Optional.of(job), Map.of()).asMap();
    }

    public Result run(String name, Optional<Job> job, Map<String, List<String>> given) throws IOException {
        Command command = command(name);
        Usage usage = command.usage();
        if (usage.onJob() && job.isEmpty()) {
            throw new HttpProblem(404, name + " works on a job: name one in the path");
        }
        Arguments arguments =
                new Arguments(job, values(usage, given), jobs.directory().orElseThrow(), true);
        refusePrivileged(usage, arguments);
        return command.run(arguments);
    }

    private static Map<String, List<String>> values(Usage usage, Map<String, List<String>> given) {
        Map<String, List<String>> left = new HashMap<>(given);
        Map<String, List<String>> values = new HashMap<>();
        List<String> surplus = new ArrayList<>();
        for (Parameter parameter : usage.parameters()) {
            List<String> own = new ArrayList<>(Objects.requireNonNullElse(left.remove(parameter.name()), List.of()));
            if (parameter.holds() == Holds.LOCAL && !own.isEmpty()) {
                throw new HttpProblem(403, parameter.name() + " can be given only on the machine itself");
            } else if (parameter.kind() == Kind.REQUIRED && own.isEmpty()) {
                throw new RefusedException(parameter.name() + " is missing");
            }
            if (parameter.kind() == Kind.FLAG) {
                own.removeIf(value -> !isSet(parameter, value));
            } else if (parameter.kind() == Kind.REST && parameter.holds() == Holds.TEXT) {
                // As on the command line, it takes what those before it have no room for.
                own.addAll(0, surplus);
                surplus.clear();
            } else if (own.size() > 1 && (parameter.kind() == Kind.REQUIRED || parameter.kind() == Kind.OPTIONAL)) {
                surplus.addAll(own.subList(1, own.size()));
                own = own.subList(0, 1);
            }
            values.put(parameter.name(), List.copyOf(own));
        }
        if (!left.isEmpty() || !surplus.isEmpty()) {
            throw new RefusedException(
                    left.isEmpty()
                            ? usage.name() + " was given a value too many"
                            : usage.name() + " has no parameter " + String.join(" or ", left.keySet()));
        }
        return Map.copyOf(values);
    }

    private static boolean isSet(Parameter flag, String value) {
        if (!value.matches("|true|false")) {
            throw new RefusedException(flag.name() + " takes true or false");
        }
        return !value.equals("false");
    }

    private void refusePrivileged(Usage usage, Arguments arguments) {
        Map<String, Object> after = new HashMap<>();
        holding(usage, Holds.ASSIGNMENTS).forEach(name -> after.putAll(arguments.assignments(name)));
        String value = holding(usage, Holds.VALUE)
                .flatMap(name -> arguments.optional(name).stream())
                .findFirst()
                .orElse("");
        holding(usage, Holds.KEY).flatMap(name -> arguments.all(name).stream()).forEach(key -> after.put(key, value));
        if (!after.isEmpty()) {
            Map<String, Object> before = new HashMap<>(arguments
                    .target()
                    .filter(_ -> usage.onJob())
                    .map(Job::settings)
                    .orElse(Map.of()));
            before.keySet().retainAll(after.keySet());
            List<String> changes = editor.privilegedChanges(before, after);
            if (!changes.isEmpty()) {
                throw new HttpProblem(403, String.join("\n", changes));
            }
        }
    }

    private static Stream<String> holding(Usage usage, Holds holds) {
        return usage.parameters().stream()
                .filter(parameter -> parameter.holds() == holds)
                .map(Parameter::name);
    }

    private Command command(String name) {
        return Optional.ofNullable(commands().get(name))
                .orElseThrow(() -> new HttpProblem(404, "no command '" + name + "' is open to the web"));
    }

    /** The services come newest first, and the newest of a name counts. */
    private SortedMap<String, Command> commands() {
        SortedMap<String, Command> commands = new TreeMap<>();
        for (Command command : services.get()) {
            try {
                if (command.usage().web() != Usage.Web.HIDDEN) {
                    commands.putIfAbsent(command.usage().name(), command);
                }
            } catch (RuntimeException | LinkageError _) {
                // A plug-in's broken command must not take the console with it.
            }
        }
        return commands;
    }
}
