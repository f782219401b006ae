package org.harrow.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.shell.attach.Endpoint;
import org.harrow.shell.attach.ShellClient;
import org.harrow.shell.attach.ShellServer;
import org.harrow.shell.command.Caller;
import org.harrow.shell.command.Commands;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.harrow.shell.crawl.Foreground;

/** {@code harrow NAME ...}: runs a command service in the process that has the job, or else in this one. */
final class OneCommand {
    private static final List<String> OWN_OPTIONS = List.of("out", "jobs", "plugins", "profiles");

    private final Services services;
    private final Output output;

    OneCommand(Services services, Output output) {
        this.services = services;
        this.output = output;
    }

    int run(List<String> line) throws IOException {
        List<String> words = new ArrayList<>(line);
        Arguments own = takeOwnOptions(words);
        if (words.isEmpty() || words.getFirst().startsWith("-")) {
            throw new RefusedException("a command comes first, as in 'harrow crawl URL'; 'harrow --help' lists them");
        }
        Destination destination = Destination.of(own);
        Optional<Endpoint> endpoint = destination.endpoint();
        if (endpoint.isPresent()) {
            try (ShellClient client = endpoint.get().connect()) {
                return client.run(words, output);
            }
        }
        if (own.flag("jobs")) {
            throw destination.nothingRuns();
        }
        if (words.contains("--reference") || !new Commands(services).names().contains(words.getFirst())) {
            // The bundles of a serve have settings to describe, and commands to explain.
            services.startServeBundles();
        }
        services.watchPlugins(own, output::warn);
        var _ = services.profiles(own);
        return runHere(words, new Caller(own.workingDirectory(), destination.job(), false));
    }

    private int runHere(List<String> words, Caller caller) throws IOException {
        Commands commands = new Commands(services);
        if (caller.job().isEmpty()) {
            return commands.run(words, caller, output);
        }
        Job job = services.jobs().open(caller.job().get());
        try (Foreground foreground = new Foreground(job, services, output)) {
            foreground.stopOnSignals();
            int status = commands.run(words, caller, output);
            if (status != 0 || !Foreground.isCrawling(job)) {
                return status;
            }
            // The command launched the job, which would end with this process.
            try (ShellServer server = ShellServer.claim(job.directory(), services)) {
                return foreground.follow(server);
            }
        }
    }

    /** Removes the options that say where to run, since they must be known before the command's syntax is. */
    private static Arguments takeOwnOptions(List<String> words) {
        Map<String, List<String>> values = new HashMap<>();
        int at = 0;
        while (at < words.size() && !words.get(at).equals("--")) {
            String[] option = words.get(at).split("=", 2);
            if (!option[0].startsWith("--") || !OWN_OPTIONS.contains(option[0].substring(2))) {
                at++;
                continue;
            }
            words.remove(at);
            if (option.length == 1 && at == words.size()) {
                throw new RefusedException(option[0] + " needs a folder");
            }
            values.put(option[0].substring(2), List.of(option.length == 2 ? option[1] : words.remove(at)));
        }
        return new Arguments(Optional.empty(), values, Caller.here());
    }
}
