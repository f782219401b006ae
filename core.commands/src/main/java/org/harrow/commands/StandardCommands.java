package org.harrow.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Command;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Plugins;
import org.harrow.commands.why.WhyCommand;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Registers Harrow's own commands. One component for all of them keeps the container's start short. */
@Component(
        immediate = true,
        service = {})
public final class StandardCommands {
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    /** An installation may leave hot deployment out. */
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable Plugins plugins;

    @Activate
    public StandardCommands(BundleContext context, @Reference Jobs jobs) {
        WaitCommand wait = new WaitCommand();
        registrations.add(context.registerService(JobListener.class, wait, null));
        List<Command> commands =
                new ArrayList<>(List.of(wait, new WhyCommand(), new AddSeedsCommand(jobs), new SettingsCommand(jobs)));
        commands.addAll(new FolderCommands(jobs).all());
        commands.addAll(LifecycleCommands.all());
        commands.addAll(new ServiceCommands(jobs, () -> Optional.ofNullable(plugins)).all());
        commands.addAll(LiveCommands.all());
        commands.forEach(command -> registrations.add(context.registerService(Command.class, command, null)));
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
    }
}
