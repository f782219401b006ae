package org.harrow.container.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.harrow.api.control.Command;
import org.harrow.api.control.ContainerSettings;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.spi.SettingsFormat;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.SynchronousConfigurationListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.util.tracker.ServiceTracker;

/** Joins the {@link Keeper} to the container. No {@link ContainerService} is activated before {@link #open}. */
@Component(immediate = true, service = ContainerSettings.class)
public final class SettingsComponent implements ContainerSettings {
    private record Opened(Keeper keeper, ServiceTracker<?, ?> services, ServiceRegistration<?> listener) {}

    private final BundleContext context;
    private final SettingsFormat format;
    private final ConfigurationAdmin admin;
    private final List<? extends ServiceRegistration<?>> commands;
    private volatile Optional<Opened> opened = Optional.empty();

    @Activate
    public SettingsComponent(
            BundleContext context,
            @Reference Jobs jobs,
            @Reference SettingsFormat format,
            @Reference ConfigurationAdmin admin) {
        this.context = context;
        this.format = format;
        this.admin = admin;
        commands = new ConfigCommands(this::keeper, format)
                .all().stream()
                        .map(command -> context.registerService(Command.class, command, null))
                        .toList();
        // The bundle was restarted or updated under a running container.
        jobs.directory().ifPresent(folder -> {
            open(folder, Map.of(), message -> System.out.println(Printable.line(message)));
            start();
        });
    }

    @Override
    public void open(Path jobsDirectory, Map<String, String> given, Consumer<String> messages) {
        AdminMirror mirror = new AdminMirror(admin, messages);
        Keeper keeper = new Keeper(new Store(format, jobsDirectory), messages, mirror::publish);
        ServiceTracker<?, ?> services = track(keeper);
        SynchronousConfigurationListener listener = event -> {
            if (event.getPid().equals(PID) && !Thread.holdsLock(keeper)) {
                adopt(keeper, mirror, messages);
            }
        };
        opened = Optional.of(new Opened(
                keeper, services, context.registerService(SynchronousConfigurationListener.class, listener, null)));
        services.open();
        keeper.open(given);
    }

    @Override
    public void start() {
        opened.ifPresent(open -> open.keeper.start());
    }

    @Override
    public void stop() {
        Optional<Opened> closing = opened;
        opened = Optional.empty();
        closing.ifPresent(open -> {
            open.listener.unregister();
            open.keeper.stop();
            open.services.close();
        });
    }

    @Deactivate
    void deactivate() {
        commands.forEach(ServiceRegistration::unregister);
        stop();
    }

    private Keeper keeper() {
        return opened.map(Opened::keeper)
                .orElseThrow(() -> new RefusedException(
                        "only 'harrow serve' has container settings; start it, or name its folder with --jobs DIR"));
    }

    /** Takes another bundle's update like any change. If it is refused, the configuration gets its values back. */
    private static void adopt(Keeper keeper, AdminMirror mirror, Consumer<String> messages) {
        synchronized (keeper) {
            try {
                Map<String, String> changes = mirror.foreignChanges();
                if (!changes.isEmpty()) {
                    var _ = keeper.set(changes, false);
                }
            } catch (IOException | RefusedException e) {
                messages.accept("An update of " + PID + " was refused: " + Member.words(e));
            }
            var _ = keeper.view();
        }
    }

    private ServiceTracker<?, ?> track(Keeper keeper) {
        return new ServiceTracker<ContainerService, Optional<Member>>(context, ContainerService.class, null) {
            @Override
            public Optional<Member> addingService(ServiceReference<ContainerService> reference) {
                return Optional.ofNullable(context.getService(reference))
                        .flatMap(service -> keeper.join(reference.getBundle().getSymbolicName(), service));
            }

            @Override
            public void removedService(ServiceReference<ContainerService> reference, Optional<Member> member) {
                member.ifPresent(keeper::leave);
                context.ungetService(reference);
            }
        };
    }
}
