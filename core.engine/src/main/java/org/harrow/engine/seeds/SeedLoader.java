package org.harrow.engine.seeds;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.plugin.Store;
import org.harrow.api.settings.Setting;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.chain.RunningService;
import org.harrow.engine.crawl.CrawlParts;
import org.harrow.engine.state.Keys;

/** Has each seed module announce its seeds once in a launch, on a thread of its own. For engine threads. */
public final class SeedLoader {
    private final CrawlParts parts;
    private final SeedIntake intake;
    private final Consumer<Throwable> failure;
    /** For each module that has announced, the settings under which it did. */
    private final Store announced;

    private final Set<RunningService> started = new HashSet<>();

    /** {@code failure} ends the crawl. */
    public SeedLoader(CrawlParts parts, SeedIntake intake, Consumer<Throwable> failure) {
        this.parts = parts;
        this.intake = intake;
        this.failure = failure;
        this.announced = parts.state().store("announced-1");
    }

    /** Starts the modules that are new to the launch, and those whose own settings have been changed. */
    public synchronized void announceNew(Chains chains, Map<String, Object> maskedValues) {
        started.retainAll(chains.seedModules());
        for (RunningService module : chains.seedModules()) {
            Map<String, Object> own = new TreeMap<>(maskedValues);
            own.keySet()
                    .retainAll(
                            module.offer().settings().stream().map(Setting::key).toList());
            String configuration = own.toString();
            Optional<String> before = announced.get(module.name()).map(Keys::text);
            // A module that is continued without its settings has nothing new to say.
            boolean done = before.isPresent() && (own.isEmpty() || before.get().equals(configuration));
            if (!done && started.add(module)) {
                parts.router().beginLoading();
                Thread.ofPlatform()
                        .name("harrow-" + module.name())
                        .daemon()
                        .start(() -> announce(module, configuration));
            }
        }
    }

    private void announce(RunningService module, String configuration) {
        SeedSink engine = intake.sink(() -> true);
        try {
            try {
                ((SeedModule) module.service()).announce(module.context().seeds());
                module.context().seeds().afterwards(() -> announced.put(module.name(), Keys.of(configuration)));
            } catch (CancellationException _) {
                // It is asked again when the job continues, or when it is back.
            } catch (IOException | RuntimeException | Error e) {
                failed(module, e);
            }
            engine.afterwards(parts.router()::endLoading);
        } catch (CancellationException _) {
            // The crawl has ended, and its links stay postponed until the seeds are complete.
        }
    }

    private void failed(RunningService module, Throwable cause) {
        if (module.isRetired()) {
            return;
        }
        String message = module.name() + " could not announce its seeds: " + Failures.describe(cause);
        parts.alerts().logFailure(message, cause);
        if (module.offer().origin().dropped()) {
            parts.alerts().raise(message);
        } else {
            failure.accept(new RefusedException(message));
        }
    }
}
