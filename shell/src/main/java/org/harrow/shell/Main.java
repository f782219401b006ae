package org.harrow.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.harrow.shell.command.Commands;
import org.harrow.shell.command.CompletionScript;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.harrow.shell.command.Syntax;
import org.harrow.shell.crawl.CrawlCommand;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** The command line, which the launcher calls once all bundles have started. It returns the exit status. */
@Component(service = ToIntFunction.class, property = "harrow.main=true")
public final class Main implements ToIntFunction<String[]> {
    private final Services services;

    @Activate
    public Main(BundleContext context) {
        services = new Services(context);
    }

    @Override
    public int applyAsInt(String[] arguments) {
        Output output = new Output(System.out, System.err);
        return output.statusOf(() -> run(List.of(arguments), output));
    }

    private int run(List<String> words, Output output) throws IOException {
        if (words.isEmpty()) {
            printHelp(new Output(output.err(), output.err()));
            return Output.REFUSED;
        }
        List<String> rest = words.subList(1, words.size());
        return switch (words.getFirst()) {
            case "crawl" -> new CrawlCommand(services, output).crawl(rest);
            case "demo" -> new CrawlCommand(services, output).demo(rest);
            case "serve" -> new ServeCommand(services, output).run(rest);
            case "shell" -> new ShellCommand(output).run(rest);
            case "completion" -> {
                List<Syntax> builtIn = new ArrayList<>(CrawlCommand.syntaxes());
                builtIn.addAll(List.of(ServeCommand.SYNTAX, ShellCommand.SYNTAX));
                yield new CompletionScript(services, output).run(rest, builtIn);
            }
            case "--version", "-V", "version" -> {
                output.line("Harrow " + services.version());
                yield 0;
            }
            case "--help", "-h", "help" -> {
                if (!rest.isEmpty() && !rest.getFirst().matches("help|-.*")) {
                    yield run(List.of(rest.getFirst(), "--help"), output);
                }
                printHelp(output);
                yield 0;
            }
            default -> new OneCommand(services, output).run(words);
        };
    }

    private void printHelp(Output output) throws IOException {
        services.startServeBundles();
        output.lines("""
                Harrow, an archival web crawler.

                  harrow crawl URL... [--seeds FILE] [--out DIR]   Crawl in the foreground.
                  harrow crawl --out DIR [--new]                   Run or continue the job in DIR.
                  harrow demo                                      Crawl a small bundled site, with no network.
                  harrow serve [--jobs DIR] [--port N]             Run the long-lived container and its web console.
                  harrow shell [--jobs DIR | --out DIR] [-c LINE]  Attach to a serve or a crawl.
                  harrow completion bash|zsh                       Print a script for tab completion.

                Commands, as in 'harrow status --out DIR':
                """);
        new Commands(services).printList(output);
        output.lines("\n'harrow COMMAND --help' explains each; 'harrow --version' prints the version.");
    }
}
