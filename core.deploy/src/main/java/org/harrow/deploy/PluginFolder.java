package org.harrow.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Plugins;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** Watches the plug-ins folder, and hands what changes there to a {@link Deployer}. */
@Component(immediate = true)
public final class PluginFolder implements Plugins {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final BundleContext context;
    private final ServiceComponentRuntime components;
    private final Jobs jobs;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("plugin-folder").daemon().factory());
    private volatile @Nullable Watch watch;

    @Activate
    public PluginFolder(BundleContext context, @Reference ServiceComponentRuntime components, @Reference Jobs jobs) {
        this.context = context;
        this.components = components;
        this.jobs = jobs;
    }

    @Override
    public synchronized void watch(Path directory, Consumer<String> messages) {
        if (watch != null) {
            throw new RefusedException("a plug-ins folder is being watched already");
        }
        if (Files.isRegularFile(directory)) {
            throw new RefusedException(directory + " is a file; name the folder that holds the plug-ins");
        }
        Consumer<String> lines = message -> messages.accept(Printable.line(message));
        Deployer deployer = new Deployer(
                new Bundles(context, new ComponentCheck(context, components)),
                new JobRefusals(jobs),
                context.getDataFile("staging").toPath(),
                lines);
        Watch started = new Watch(directory.toAbsolutePath(), deployer, lines);
        watch = started;
        // The first look sights the files, and the second finds them at rest.
        started.poll();
        started.poll();
        long interval = POLL_INTERVAL.toMillis();
        var _ = watcher.scheduleWithFixedDelay(started::poll, interval, interval, TimeUnit.MILLISECONDS);
    }

    @Override
    public List<Plugin> list() {
        Watch current = watch;
        return current == null ? List.of() : current.list();
    }

    @Deactivate
    void stopWatching() {
        watcher.shutdown();
    }

    private final class Watch {
        private final Path directory;
        private final FolderScanner scanner;
        private final Deployer deployer;
        private final Consumer<String> messages;
        private String lastFault = "";

        Watch(Path directory, Deployer deployer, Consumer<String> messages) {
            this.directory = directory;
            this.scanner = new FolderScanner(directory);
            this.deployer = deployer;
            this.messages = messages;
        }

        /** A fault leaves the deployed bundles as they are, and is reported once. */
        void poll() {
            try {
                FolderScanner.Changes changes = scanner.scan(Duration.ofNanos(System.nanoTime()));
                deployer.deploy(changes.rested()).forEach(scanner::expectMore);
                changes.abandoned().forEach(deployer::reportProblem);
                changes.gone().forEach(deployer::remove);
                lastFault = "";
            } catch (IOException | RuntimeException e) {
                if (!e.toString().equals(lastFault) && !watcher.isShutdown()) {
                    messages.accept("Cannot follow the plug-ins folder " + directory + ": " + e);
                }
                lastFault = e.toString();
            }
        }

        List<Plugin> list() {
            List<Plugin> plugins = new ArrayList<>(deployer.list());
            try (Stream<Path> files = Files.list(directory)) {
                files.filter(file -> !FolderScanner.isJar(file))
                        .forEach(file -> plugins.add(new Plugin(file, "", "", "only visible .jar files are deployed")));
            } catch (IOException _) {
                // The folder need not exist, and the watcher reports other faults.
            }
            plugins.sort(Comparator.comparing(Plugin::file));
            return plugins;
        }
    }
}
