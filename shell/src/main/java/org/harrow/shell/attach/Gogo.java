package org.harrow.shell.attach;

import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.harrow.shell.command.Caller;
import org.harrow.shell.command.Commands;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.jspecify.annotations.Nullable;

/** A Gogo session, opened at its first use, in which Harrow's commands are functions. One thread uses it. */
final class Gogo implements AutoCloseable {
    private static final String ARGUMENT = "harrow_argument";
    /** Felix's {@code install} returns its failures as text. */
    private static final Pattern FAILURE = Pattern.compile("(?m)^[\\w.]+Exception\\b");

    /** One of Harrow's commands, with its words. */
    interface Step {
        int run(Output output);
    }

    private final Services services;
    private final Caller caller;
    private final Output output;
    /** Written by the threads of a pipeline. */
    private volatile int status;

    private @Nullable CommandSession session;

    Gogo(Services services, Caller caller, Output output) {
        this.services = services;
        this.caller = caller;
        this.output = output;
    }

    @SuppressWarnings("CatchingUnchecked") // Gogo passes on whatever a command throws.
    int evaluate(String line) {
        CommandSession gogo = session();
        Commands commands = new Commands(services);
        for (String name : commands.names()) {
            gogo.put(Commands.SCOPE + name, (Function) (_, arguments) -> {
                List<String> words = Stream.concat(
                                Stream.of(name), arguments.stream().map(String::valueOf))
                        .toList();
                return call(to -> commands.run(words, caller, to));
            });
        }
        status = 0;
        try {
            Object result = gogo.execute(line);
            // A pipeline's filters answer with a truth value that nobody asked to see.
            if (result != null && !(result instanceof Boolean)) {
                output.out()
                        .println(gogo.format(result, Converter.INSPECT)
                                .toString()
                                .stripTrailing());
            }
            return result instanceof String text && FAILURE.matcher(text).find() ? Output.FAILED : status;
        } catch (Exception e) {
            String problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
            output.warn("harrow: "
                    + problem.replaceFirst(
                            "^Cannot coerce ([\\w:]+)\\(.*",
                            "no such bundle, or wrong arguments; see 'lb' and 'help $1'"));
            return e instanceof IllegalArgumentException ? Output.REFUSED : Output.FAILED;
        }
    }

    /** Feeds the step's output to the rest of a pipeline. */
    int pipe(Step step, String rest) {
        session().put(ARGUMENT, (Function) (_, _) -> call(step));
        return evaluate(ARGUMENT + " | " + rest);
    }

    int help(String command) {
        session().put(ARGUMENT, command);
        return evaluate("felix:help $" + ARGUMENT);
    }

    /** Each with its scope. */
    List<String> commandNames() {
        return session().get(".commands") instanceof Collection<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** Within a function, Gogo points the standard streams at the pipeline. */
    private @Nullable Object call(Step step) {
        status = step.run(new Output(System.out, System.err));
        return null;
    }

    private CommandSession session() {
        if (session == null) {
            session = services.gogo().createSession(InputStream.nullInputStream(), output.out(), output.err());
            session.currentDir(caller.workingDirectory());
            session.put("SCOPE", "felix:gogo:*");
        }
        return session;
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
    }
}
