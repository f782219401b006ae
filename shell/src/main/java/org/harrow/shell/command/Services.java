package org.harrow.shell.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandProcessor;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Plugins;
import org.harrow.api.control.Printable;
import org.harrow.api.control.Profiles;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.Version;

/** The container's services, looked up when needed, so that a call pays only for what it uses. Any thread may call it. */
public final class Services {
    static final String DEFAULT_PLUGINS = "plugins";
    static final String DEFAULT_PROFILES = "profiles";

    private final BundleContext context;

    public Services(BundleContext context) {
        this.context = context;
    }

    /** Ends a subscription. */
    public interface Subscription extends AutoCloseable {
        @Override
        void close();
    }

    public Jobs jobs() {
        return require(Jobs.class);
    }

    public CommandProcessor gogo() {
        return require(CommandProcessor.class);
    }

    public String version() {
        return context.getBundle().getVersion().toString();
    }

    /** Deploys and watches the folder that {@code --plugins} names, or the default one. */
    public void watchPlugins(Arguments arguments, Consumer<String> messages) {
        Path folder = arguments
                .workingDirectory()
                .resolve(arguments.optional("plugins").orElse(DEFAULT_PLUGINS));
        if (arguments.flag("plugins") && Files.notExists(folder)) {
            messages.accept("There is no folder "
                    + Printable.line(folder.normalize().toString()) + ", so no plug-in runs until it is made.");
        }
        ServiceReference<Plugins> plugins = context.getServiceReference(Plugins.class);
        // An installation may leave hot deployment out.
        if (plugins != null || arguments.flag("plugins")) {
            require(Plugins.class).watch(folder.normalize(), messages);
        }
    }

    /** The profiles, with those of the folder that {@code --profiles} names, or of the default one. */
    public Optional<Profiles> profiles(Arguments arguments) {
        Path folder = arguments
                .workingDirectory()
                .resolve(arguments.optional("profiles").orElse(DEFAULT_PROFILES));
        Optional<Profiles> profiles = find(Profiles.class);
        profiles.ifPresent(found -> found.use(folder.normalize()));
        return profiles;
    }

    /** The service, unless the installation leaves its bundle out. */
    public <T> Optional<T> find(Class<T> type) {
        return Optional.ofNullable(context.getServiceReference(type)).map(context::getService);
    }

    public <T> List<T> all(Class<T> type) {
        return references(type).stream()
                .flatMap(reference -> Stream.ofNullable(context.getService(reference)))
                .toList();
    }

    /** Installs the bundles that only a long-running container needs. The web server starts its libraries itself. */
    public void startServeBundles() throws IOException {
        Path folder = Path.of(System.getProperty("harrow.home", "."), "web");
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Bundle> bundles = new ArrayList<>();
            for (Path jar :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                bundles.add(context.installBundle("reference:" + jar.toUri()));
            }
            for (Bundle bundle : bundles) {
                if (bundle.getSymbolicName().startsWith("org.harrow.")) {
                    bundle.start();
                }
            }
        } catch (BundleException e) {
            throw new IllegalStateException("a bundle of " + folder + " cannot start: " + e.getMessage(), e);
        }
    }

    public Subscription listen(JobListener listener) {
        return context.registerService(JobListener.class, listener, null)::unregister;
    }

    /** The commands present now, by name. Of two with one name, that of the higher bundle version counts. */
    SortedMap<String, Command> commands() {
        List<ServiceReference<Command>> references = references(Command.class);
        references.sort(Comparator.comparing(Services::versionOf));
        SortedMap<String, Command> commands = new TreeMap<>();
        for (ServiceReference<Command> reference : references) {
            Command command = context.getService(reference);
            try {
                if (command != null) {
                    commands.put(command.usage().name(), command);
                }
            } catch (RuntimeException | LinkageError _) {
                // A plug-in's command that cannot even say its name must not take the others with it.
            }
        }
        return commands;
    }

    private static Version versionOf(ServiceReference<?> reference) {
        var bundle = reference.getBundle();
        return bundle == null ? Version.emptyVersion : bundle.getVersion();
    }

    private <T> List<ServiceReference<T>> references(Class<T> type) {
        try {
            return new ArrayList<>(context.getServiceReferences(type, null));
        } catch (InvalidSyntaxException e) {
            throw new AssertionError(e);
        }
    }

    private <T> T require(Class<T> type) {
        return find(type)
                .orElseThrow(() -> new IllegalStateException("no bundle offers the service " + type.getName()));
    }
}
