package org.harrow.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.ContainerSettings;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Jobs;
import org.harrow.shell.attach.Endpoint;
import org.harrow.shell.attach.Prompt;
import org.harrow.shell.attach.ShellServer;
import org.harrow.shell.command.Completion;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.harrow.shell.command.Signals;
import org.harrow.shell.command.Syntax;
import org.harrow.shell.command.Words;

/** {@code harrow serve}: runs the jobs of a folder until a signal comes or the prompt is left. */
final class ServeCommand {
    static final String DEFAULT_JOBS = "jobs";

    static final Syntax SYNTAX =
            WebFace.withOptions(new Syntax("harrow serve", "Runs the jobs of a folder until it is stopped.")
                    .option("--jobs", "DIR", "The folder that holds a folder for each job. Default: " + DEFAULT_JOBS)
                    .option(
                            "--set",
                            "KEY=VALUE",
                            "Store a setting of the container; 'config' lists them. Repeatable.",
                            Completion.CONTAINER_ASSIGNMENTS)
                    .withPluginsOption()
                    .withProfilesOption());

    private final Services services;
    private final Output output;
    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
    private volatile Consumer<String> messages;

    ServeCommand(Services services, Output output) {
        this.services = services;
        this.output = output;
        this.messages = output::line;
    }

    int run(List<String> words) throws IOException {
        Arguments arguments = SYNTAX.parse(words);
        Path folder = arguments
                .workingDirectory()
                .resolve(arguments.optional("jobs").orElse(DEFAULT_JOBS))
                .normalize();
        Jobs jobs = services.jobs();
        try (ShellServer server = ShellServer.claim(folder, services);
                var _ = services.listen(this::announce)) {
            services.startServeBundles();
            // First, so that a wrong option is refused before any crawl continues.
            List<String> directions = WebFace.open(services, folder, arguments);
            services.watchPlugins(arguments, message -> messages.accept(message));
            ContainerSettings settings =
                    services.find(ContainerSettings.class).orElseGet(() -> new DefaultSettings(services));
            settings.open(folder, arguments.assignments("set"), message -> messages.accept(message));
            services.profiles(arguments).ifPresent(profiles -> profiles.watch(message -> messages.accept(message)));
            Signals.handle(count -> onSignal(count, jobs));
            try {
                jobs.serve(folder);
                settings.start();
                server.listen();
                directions.forEach(output::line);
                output.line("Serving the jobs in " + folder + ". To attach: harrow shell --jobs "
                        + Words.quote(folder.toString()));
                awaitStop(folder);
                // The prompt has had the signals meanwhile.
                Signals.handle(count -> onSignal(count + 1, jobs));
                output.line("Stopping. Running jobs continue at the next start.");
            } finally {
                settings.stop();
                jobs.shutDown();
            }
        }
        return 0;
    }

    private void awaitStop(Path folder) throws IOException {
        if (!Output.isTerminal()) {
            stop.join();
            return;
        }
        try (Prompt prompt = new Prompt(new Endpoint(folder, Optional.empty()), output)) {
            messages = prompt::printAbove;
            output.line("'help' lists the commands; 'exit' or Ctrl-D stops the container.");
            CompletableFuture.anyOf(stop, prompt.start()).join();
        } finally {
            messages = output::line;
        }
    }

    private void onSignal(int count, Jobs jobs) {
        stop.complete(true);
        if (count > 1) {
            jobs.list().stream()
                    .filter(job -> job.status().state() == JobState.STOPPING)
                    .forEach(Job::leave);
        }
    }

    private void announce(JobEvent event) {
        String name = event.job().name();
        if (event instanceof JobEvent.Alert alert) {
            messages.accept(name + ": " + alert.message());
        } else if (event instanceof JobEvent.StateChanged change && change.state() == JobState.FINISHED) {
            messages.accept(name + ": finished"
                    + event.job()
                            .status()
                            .endReason()
                            .map(reason -> ", " + reason.words())
                            .orElse(""));
        }
    }
}
