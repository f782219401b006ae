package org.harrow.container.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.harrow.api.control.Printable;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;

/**
 * One service of the container. Its calls run in order on threads of their own, so one that hangs or fails holds up
 * nobody else. The methods that start calls need the {@link Keeper}'s lock.
 */
final class Member {
    private interface Call {
        void run() throws IOException;
    }

    private final String name;
    private final ContainerService service;
    private final List<Setting<?>> settings;
    private final Path jobsDirectory;
    private final Consumer<String> messages;
    private final Executor threads;
    private Optional<Map<String, Object>> delivered = Optional.empty();
    private volatile CompletableFuture<?> lastCall = CompletableFuture.completedFuture(true);
    private volatile boolean configured;
    private volatile Optional<String> failure = Optional.empty();

    /** Asks the service for its settings, and lets its failure through. */
    Member(String name, ContainerService service, Path jobsDirectory, Consumer<String> messages) {
        this.name = name;
        this.service = service;
        this.settings = List.copyOf(service.settings());
        service.reportTo(line -> messages.accept(Printable.line(line)));
        this.jobsDirectory = jobsDirectory;
        this.messages = messages;
        this.threads = Thread.ofPlatform().name("configure " + name).daemon()::start;
    }

    String name() {
        return name;
    }

    List<Setting<?>> settings() {
        return settings;
    }

    boolean declares(String key) {
        return settings.stream().anyMatch(setting -> setting.key().equals(key));
    }

    /** Why the last call failed, if it did. */
    Optional<String> failure() {
        return failure;
    }

    /** Completes when the calls so far have returned. */
    CompletableFuture<?> idle() {
        return lastCall;
    }

    /** What stands against these values: their types first, and then the service itself. */
    List<String> problems(Map<String, Object> values) {
        List<String> problems = badValues(values);
        try {
            return problems.isEmpty() ? List.copyOf(service.check(Settings.of(own(values)), jobsDirectory)) : problems;
        } catch (RuntimeException | LinkageError e) {
            return List.of(name + " could not check its settings: " + words(e));
        }
    }

    /** Configures the service, unless it has these values already. */
    void deliver(Map<String, Object> values) {
        Map<String, Object> own = own(values);
        if (delivered.filter(own::equals).isPresent()) {
            return;
        }
        delivered = Optional.of(own);
        enqueue(() -> {
            List<String> bad = badValues(own);
            if (!bad.isEmpty()) {
                throw new IllegalArgumentException(
                        "the stored " + String.join("; ", bad) + "; config-set or config-reset mends that");
            }
            configured = true;
            service.configure(Settings.of(own), jobsDirectory);
        });
    }

    /** Lets a service that has failed try again at the next delivery, though its values are the same. */
    void forgive() {
        if (failure.isPresent()) {
            delivered = Optional.empty();
        }
    }

    void stop() {
        enqueue(() -> {
            if (configured) {
                configured = false;
                service.stop();
            }
        });
    }

    private void enqueue(Call call) {
        lastCall = lastCall.whenCompleteAsync(
                (_, _) -> {
                    try {
                        call.run();
                        failure = Optional.empty();
                    } catch (IOException | RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                        failure = Optional.of(name + " failed: " + words(e));
                        failure.ifPresent(messages);
                    }
                },
                threads);
    }

    private List<String> badValues(Map<String, Object> values) {
        List<String> problems = new ArrayList<>();
        for (Setting<?> setting : settings) {
            try {
                var _ = setting.parse(values.getOrDefault(setting.key(), setting.defaultText()));
            } catch (RuntimeException e) {
                problems.add(words(e));
            }
        }
        return problems;
    }

    private Map<String, Object> own(Map<String, Object> values) {
        Map<String, Object> own = new HashMap<>(values);
        own.keySet().removeIf(key -> !declares(key));
        return own;
    }

    static String words(Throwable problem) {
        return Objects.requireNonNullElse(problem.getMessage(), problem.toString());
    }
}
