package org.harrow.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.shell.attach.Endpoint;
import org.harrow.shell.attach.Prompt;
import org.harrow.shell.attach.ShellClient;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Syntax;

/** {@code harrow shell}: attaches to another process, for one line, a script on standard input, or a prompt. */
final class ShellCommand {
    static final Syntax SYNTAX = new Syntax("harrow shell", "Attaches to a running 'harrow serve' or 'harrow crawl'.")
            .option("--jobs", "DIR", "The jobs folder of a serve. Default: " + ServeCommand.DEFAULT_JOBS)
            .option("--out", "DIR", "The folder of a running job.")
            .option("-c", "LINE", "Run this line, and exit with its status.");

    private final Output output;

    ShellCommand(Output output) {
        this.output = output;
    }

    int run(List<String> words) throws IOException {
        Arguments arguments = SYNTAX.parse(words);
        Destination destination = Destination.of(arguments);
        Endpoint endpoint = destination.endpoint().orElseThrow(destination::nothingRuns);
        if (arguments.flag("c")) {
            return runLines(endpoint, arguments.all("c").stream());
        }
        if (!Output.isTerminal()) {
            return runLines(endpoint, new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines());
        }
        try (Prompt prompt = new Prompt(endpoint, output)) {
            output.line("Attached to " + endpoint.folder() + ". 'help' lists the commands; 'exit' or Ctrl-D detaches.");
            return prompt.start().join();
        }
    }

    /** Stops at the first line that fails. */
    private int runLines(Endpoint endpoint, Stream<String> lines) throws IOException {
        try (ShellClient client = endpoint.connect()) {
            for (var each = lines.takeWhile(line -> !Prompt.isExit(line)).iterator(); each.hasNext(); ) {
                int status = client.evaluate(each.next(), output);
                if (status != 0) {
                    return status;
                }
            }
            return 0;
        }
    }
}
