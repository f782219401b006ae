package org.harrow.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.harrow.api.control.ContainerSettings;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Settings;
import org.harrow.shell.command.Caller;
import org.harrow.shell.command.Services;

/** Runs the container's services on their defaults, in an installation that has no stored settings. For one thread. */
final class DefaultSettings implements ContainerSettings {
    private interface Call {
        void on(ContainerService service) throws IOException;
    }

    private final Services services;
    private Path folder = Caller.here();
    private Consumer<String> messages = _ -> {};

    DefaultSettings(Services services) {
        this.services = services;
    }

    @Override
    public void open(Path jobsDirectory, Map<String, String> given, Consumer<String> messages) {
        if (!given.isEmpty()) {
            throw new RefusedException("--set needs the bundle container.settings");
        }
        this.folder = jobsDirectory;
        this.messages = messages;
    }

    @Override
    public void start() {
        callEach(service -> service.reportTo(line -> messages.accept(Printable.line(line))));
        callEach(service -> service.configure(Settings.of(Map.of()), folder));
    }

    @Override
    public void stop() {
        callEach(ContainerService::stop);
    }

    private void callEach(Call call) {
        for (ContainerService service : services.all(ContainerService.class)) {
            try {
                call.on(service);
            } catch (IOException | RuntimeException | LinkageError e) {
                messages.accept(service.getClass().getName() + " failed: " + e.getMessage());
            }
        }
    }
}
