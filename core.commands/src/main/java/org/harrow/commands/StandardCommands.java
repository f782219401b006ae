package org.harrow.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Command;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Plugins;
import org.harrow.api.control.Profiles;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Setting;
import org.harrow.commands.why.WhyCommand;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.util.tracker.ServiceTracker;

/** Registers Harrow's own commands. One component for all of them keeps the container's start short. */
@Component(
        immediate = true,
        service = {})
public final class StandardCommands {
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    /** An installation may leave hot deployment out. */
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable Plugins plugins;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable Profiles profiles;

    @Activate
    public StandardCommands(BundleContext context, @Reference Jobs jobs) {
        WaitCommand wait = new WaitCommand();
        registrations.add(context.registerService(JobListener.class, wait, null));
        List<Command> commands = new ArrayList<>(List.of(
                wait,
                new WhyCommand(),
                new AddSeedsCommand(jobs),
                new SettingsCommand(jobs, () -> containerSettings(context))));
        commands.addAll(new FolderCommands(jobs, () -> Optional.ofNullable(profiles)).all());
        commands.addAll(LifecycleCommands.all());
        commands.addAll(new ServiceCommands(jobs, () -> Optional.ofNullable(plugins)).all());
        commands.addAll(LiveCommands.all());
        commands.forEach(command -> registrations.add(context.registerService(Command.class, command, null)));
    }

    /** Looked up when asked for, so that no other call activates the services. */
    private static List<Setting<?>> containerSettings(BundleContext context) {
        ServiceTracker<ContainerService, ContainerService> services =
                new ServiceTracker<>(context, ContainerService.class, null);
        services.open();
        try {
            return services.getTracked().values().stream()
                    .flatMap(service -> service.settings().stream())
                    .toList();
        } finally {
            services.close();
        }
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
    }
}
