package org.harrow.shell.attach;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.harrow.shell.command.Caller;
import org.harrow.shell.command.Commands;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.harrow.shell.command.Words;

/**
 * One client's shell. Harrow's commands get their words as typed; everything else is Gogo's, whose language would
 * otherwise read the {@code &}, {@code $} and brackets of URLs and patterns. One thread uses it.
 */
final class Session implements AutoCloseable {
    private final Commands commands;
    private final Caller caller;
    private final Output output;
    private final Gogo gogo;

    Session(Services services, Caller caller, Output output) {
        this.commands = new Commands(services);
        this.caller = caller;
        this.output = output;
        this.gogo = new Gogo(services, caller, output);
    }

    int run(List<String> words) {
        return commands.run(words, caller, output);
    }

    /** Runs the line's commands until one fails, and returns the last status. */
    int evaluate(String line) {
        return output.statusOf(() -> {
            String rest = line.strip();
            while (!rest.isEmpty() && !rest.startsWith("#")) {
                String name = rest.split("[\\s;]", 2)[0];
                if (!isHelp(name) && !isHarrows(name, rest)) {
                    return gogo.evaluate(rest);
                }
                Words first = Words.split(rest);
                Gogo.Step step = to -> isHelp(name) ? help(first.words(), to) : commands.run(first.words(), caller, to);
                if (first.piped()) {
                    return gogo.pipe(step, first.rest());
                }
                int status = step.run(output);
                if (status != 0) {
                    return status;
                }
                rest = first.rest().strip();
            }
            return 0;
        });
    }

    List<String> complete(List<String> wordsBefore) {
        if (wordsBefore.isEmpty() || isHelp(wordsBefore.getFirst())) {
            Set<String> names = new TreeSet<>(List.of("exit"));
            commands.names().forEach(name -> names.addAll(List.of(name, Commands.SCOPE + name)));
            gogo.commandNames().forEach(name -> names.addAll(List.of(name, name.substring(name.indexOf(':') + 1))));
            return List.copyOf(names);
        }
        return isCommand(wordsBefore.getFirst()) ? commands.completions(wordsBefore, caller) : List.of();
    }

    private int help(List<String> words, Output to) {
        if (words.size() > 1) {
            String topic = words.get(1);
            return isCommand(topic) ? commands.run(List.of(topic, "--help"), caller, to) : gogo.help(topic);
        }
        to.line("Harrow's commands, each also as harrow:NAME; 'help NAME' explains one:");
        commands.printList(to);
        to.lines("\nThe container's commands include lb, install, update, start ID, stop ID, headers, scr:list and"
                + " scr:info;\n'felix:help' lists them all.");
        return 0;
    }

    /** Felix has a {@code stop} too, which takes the numbers of bundles. */
    private boolean isHarrows(String name, String line) {
        return name.startsWith(Commands.SCOPE)
                || (isCommand(name) && !line.matches("(?s)stop\\s+(-t\\s+|--transient\\s+)?\\d+([\\s;].*)?"));
    }

    private boolean isCommand(String word) {
        return commands.names().contains(Commands.withoutScope(word));
    }

    private static boolean isHelp(String word) {
        return Commands.withoutScope(word).equals("help");
    }

    @Override
    public void close() {
        gogo.close();
    }
}
