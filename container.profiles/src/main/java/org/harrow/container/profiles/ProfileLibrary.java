package org.harrow.container.profiles;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Profiles;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.spi.SettingsFormat;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * The profiles, and the command that shows them. A profile is read each time that it is asked for, so it is never stale,
 * and is judged by the settings that are declared at that moment.
 */
@Component(
        immediate = true,
        service = {Profiles.class, Command.class})
public final class ProfileLibrary implements Profiles, Command {
    private static final long POLL_MILLIS = 500;

    /** The sound profiles' values by name, and the problems of the others. */
    private record Shelf(Map<String, Map<String, Object>> sound, Sources sources, List<String> problems) {}

    private final BundleContext context;
    private final Jobs jobs;
    private final SettingsFormat format;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("profiles").daemon().factory());
    private volatile Optional<Path> folder = Optional.empty();

    @Activate
    public ProfileLibrary(BundleContext context, @Reference Jobs jobs, @Reference SettingsFormat format) {
        this.context = context;
        this.jobs = jobs;
        this.format = format;
    }

    @Deactivate
    void deactivate() {
        clock.shutdown();
    }

    @Override
    public void use(Path directory) {
        folder = Optional.of(directory);
    }

    @Override
    public void watch(Consumer<String> messages) {
        Watcher watcher = new Watcher(sources(), format, messages);
        var _ = clock.scheduleWithFixedDelay(() -> watcher.look(sources()), POLL_MILLIS, POLL_MILLIS, MILLISECONDS);
    }

    @Override
    public List<String> names() {
        return List.copyOf(readAll().sound.keySet());
    }

    @Override
    public Map<String, Object> values(String name) {
        Sources sources = sources();
        // The folder may hold another profile of this name, with a narrower scope.
        sources.problem().ifPresent(problem -> {
            throw new RefusedException(problem);
        });
        Source source = sources.byName().get(name);
        if (source == null) {
            throw new RefusedException("there is no profile '" + name + "'; there are "
                    + String.join(", ", sources.byName().keySet())
                    + folder.map(path -> "; your own go into " + path).orElse(""));
        }
        return source.read(format);
    }

    @Override
    public Usage usage() {
        return Usage.of("profiles", "List the profiles that a job can start from, or show one.")
                .with(Usage.Kind.OPTIONAL, "profile", "The profile whose settings to show.")
                .onWeb(Usage.Web.READS);
    }

    @Override
    public Result run(Arguments arguments) {
        return arguments.optional("profile").map(this::show).orElseGet(this::list);
    }

    private Result list() {
        Shelf shelf = readAll();
        List<List<Object>> rows = new ArrayList<>();
        shelf.sources.byName().forEach((name, source) -> {
            Map<String, Object> values = shelf.sound.get(name);
            if (values != null) {
                rows.add(List.of(name, source.origin(), values.getOrDefault("description", "")));
            }
        });
        List<Result.Part> parts = new ArrayList<>();
        parts.add(new Result.Table("profiles", List.of("name", "from", "description"), rows));
        shelf.problems.forEach(problem -> parts.add(new Result.Message(problem)));
        return new Result(0, parts);
    }

    private Result show(String name) {
        SettingsFormat.Declared declared = format.declare(jobs.settings());
        List<List<Object>> rows = new ArrayList<>();
        values(name).forEach((key, value) -> rows.add(List.of(key, format.asText(declared.mask(key, value)))));
        return Result.of(new Result.Table("settings", List.of("key", "value"), rows));
    }

    private Shelf readAll() {
        Sources sources = sources();
        Shelf shelf = new Shelf(new LinkedHashMap<>(), sources, new ArrayList<>());
        sources.problem().ifPresent(shelf.problems::add);
        sources.byName().forEach((name, source) -> {
            try {
                shelf.sound.put(name, source.read(format));
            } catch (RefusedException e) {
                shelf.problems.addAll(Watcher.broken(name, e));
            }
        });
        return shelf;
    }

    private Sources sources() {
        return Sources.find(context, folder);
    }
}
