package org.harrow.deploy;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.harrow.deploy.BrokenDropException.Remedy;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * The framework's lifecycle, made safe for bundles that throw or hang. A plug-in's code runs on a thread of its own,
 * which is abandoned if it takes too long and never interrupted: the engine's listeners run on it too, and an interrupt
 * would close the frontier's database.
 */
final class Bundles {
    private static final String LOCATION_PREFIX = "plugin:";
    private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("harrow.plugins.start-seconds", 30));

    private static final Comparator<Bundle> PREFERENCE =
            Comparator.comparing(Bundle::getVersion).thenComparingLong(Bundle::getBundleId);

    private final BundleContext context;
    private final FrameworkWiring wiring;
    private final ComponentCheck components;
    private final WiringRules rules = new WiringRules();
    private long installations;

    Bundles(BundleContext context, ComponentCheck components) {
        this.context = context;
        this.components = components;
        wiring = context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
        context.registerService(ResolverHookFactory.class, rules, null);
    }

    static boolean isPlugin(Bundle bundle) {
        return bundle.getLocation().startsWith(LOCATION_PREFIX);
    }

    /** Bundles that resolve from now on get nothing from these. */
    void setLeaving(Set<Bundle> bundles) {
        rules.setLeaving(bundles);
    }

    /** Installs the jar as a new bundle, beside any that an earlier file of this name gave. */
    Bundle install(String fileName, StagedJar jar) throws BrokenDropException {
        try (InputStream content = jar.open()) {
            return context.installBundle(LOCATION_PREFIX + fileName + "#" + ++installations, content);
        } catch (IOException | BundleException e) {
            throw new BrokenDropException("it cannot be installed: " + rootCause(e));
        }
    }

    /** Starts the bundle and tries out its components. If that fails, the bundle is uninstalled. */
    void start(Bundle bundle) throws BrokenDropException {
        Future<?> started = inBackground(() -> {
            if (bundle.getEntry("org/harrow/api/plugin/Processor.class") != null) {
                throw new BrokenDropException("it holds a copy of Harrow's API; import the API and do not embed it");
            }
            bundle.start();
            components.verify(bundle);
            return bundle;
        });
        try {
            await(started);
        } catch (ExecutionException e) {
            BrokenDropException explained = explain(bundle, e);
            uninstall(bundle);
            throw explained;
        } catch (TimeoutException _) {
            var _ = inBackground(() -> {
                try {
                    return started.get();
                } finally {
                    bundle.uninstall();
                }
            });
            throw new BrokenDropException("it did not start within " + LIMIT.toSeconds()
                    + " s; its activator or a component's constructor hangs");
        }
    }

    /** Returns when the jobs have let go of the bundle's services, or have taken too long over it. */
    void uninstall(Bundle bundle) {
        try {
            await(inBackground(() -> {
                bundle.uninstall();
                return bundle;
            }));
        } catch (ExecutionException | TimeoutException _) {
            // It was uninstalled from the shell already, or its own thread will finish the job.
        }
        // A refresh frees class loaders, but restarts every bundle wired to them: so only where none is in use.
        List<Bundle> unused = wiring.getRemovalPendingBundles().stream()
                .filter(pending -> dependentsOf(pending).isEmpty())
                .filter(pending -> pending.getState() == Bundle.UNINSTALLED)
                .toList();
        if (!unused.isEmpty()) {
            wiring.refreshBundles(unused);
        }
    }

    /** The other installed bundles that use this one's classes, directly or not. */
    List<Bundle> dependentsOf(Bundle bundle) {
        return wiring.getDependencyClosure(List.of(bundle)).stream()
                .filter(other -> !other.equals(bundle) && other.getState() != Bundle.UNINSTALLED)
                .toList();
    }

    /** A running bundle of the same name whose services jobs prefer: a higher version, or a later copy of the same. */
    Optional<Bundle> superiorOf(Bundle bundle) {
        return Stream.of(context.getBundles())
                .filter(other -> other.getState() == Bundle.ACTIVE)
                .filter(other -> bundle.getSymbolicName().equals(other.getSymbolicName()))
                .filter(other -> PREFERENCE.compare(other, bundle) > 0)
                .findFirst();
    }

    private BrokenDropException explain(Bundle bundle, ExecutionException failure) {
        if (failure.getCause() instanceof BrokenDropException explained) {
            return explained;
        }
        if (bundle.getState() == Bundle.UNINSTALLED || bundle.adapt(BundleWiring.class) != null) {
            return new BrokenDropException("its activator failed: " + rootCause(failure));
        }
        String problem = new Requirements(context.getBundles(), wiring)
                .explain(bundle)
                .orElseGet(() -> "it does not resolve: " + rootCause(failure));
        return new BrokenDropException(problem, Remedy.OTHER_BUNDLE);
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().name("plugin-lifecycle").daemon().start(task);
        return task;
    }

    private static void await(Future<?> work) throws ExecutionException, TimeoutException {
        try {
            work.get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new TimeoutException();
        }
    }

    private static String rootCause(Throwable failure) {
        Throwable root = Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(20)
                .toList()
                .getLast();
        return root.toString().lines().findFirst().orElse("");
    }
}
