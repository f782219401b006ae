package org.harrow.engine.chain;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.harrow.api.spi.JobFormat;
import org.harrow.engine.state.EngineThreads;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.SynchronousBundleListener;

/**
 * Follows the container's processors, rules, canonicalizers and seed modules. A bundle's services come and go together,
 * so that no job sees half a plug-in, and a departure returns only when every job has let go of them.
 */
public final class ServiceRegistry implements Offers, AutoCloseable {
    private final BundleContext context;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<ServiceReference<?>, Offer> offers = new HashMap<>();
    private final Set<Long> startingBundles = ConcurrentHashMap.newKeySet();
    private final List<Runnable> followers = new CopyOnWriteArrayList<>();
    private final ServiceListener serviceListener = this::serviceChanged;
    private final SynchronousBundleListener beforeStart = this::bundleChanging;
    private final BundleListener afterStart = this::bundleChanged;
    private volatile List<Offer> snapshot = List.of();

    public ServiceRegistry(BundleContext context) {
        this.context = context;
        context.addBundleListener(beforeStart);
        context.addBundleListener(afterStart);
        try {
            context.addServiceListener(serviceListener, filter());
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public List<Offer> discover() {
        // Asked at build and launch, when the container has started its bundles.
        look(_ -> true);
        return snapshot;
    }

    @Override
    public List<Offer> current() {
        return snapshot;
    }

    @Override
    public Runnable follow(Runnable follower) {
        followers.add(follower);
        return () -> followers.remove(follower);
    }

    @Override
    public Optional<JobFormat> format() {
        return Optional.ofNullable(context.getServiceReference(JobFormat.class)).map(context::getService);
    }

    @Override
    public void close() {
        context.removeServiceListener(serviceListener);
        context.removeBundleListener(beforeStart);
        context.removeBundleListener(afterStart);
    }

    private void bundleChanging(BundleEvent event) {
        long id = event.getBundle().getBundleId();
        if (event.getType() == BundleEvent.STARTING) {
            startingBundles.add(id);
        } else if (event.getType() == BundleEvent.STOPPING) {
            startingBundles.remove(id);
        }
    }

    /** Asynchronous listeners hear of a start after Declarative Services has registered the bundle's components. */
    private void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.STARTED
                && startingBundles.remove(event.getBundle().getBundleId())) {
            lookForArrivals();
        }
    }

    private void serviceChanged(ServiceEvent event) {
        Bundle bundle = event.getServiceReference().getBundle();
        if (event.getType() == ServiceEvent.UNREGISTERING) {
            withdraw(event.getServiceReference(), bundle);
        } else if (!startingBundles.contains(bundle.getBundleId())) {
            lookForArrivals();
        }
    }

    /** With no job running, classes are loaded only when one is built. */
    private void lookForArrivals() {
        if (!followers.isEmpty()) {
            look(bundle -> !startingBundles.contains(bundle.getBundleId()));
        }
    }

    private void look(Predicate<Bundle> ready) {
        lock.lock();
        try {
            int before = offers.size();
            for (ServiceReference<?> reference : references()) {
                Bundle bundle = reference.getBundle();
                if (!offers.containsKey(reference)
                        && bundle != null
                        && bundle.getState() == Bundle.ACTIVE
                        && ready.test(bundle)) {
                    offers.put(reference, RegisteredService.describe(context, reference, bundle));
                }
            }
            if (offers.size() != before) {
                publish();
            }
        } finally {
            lock.unlock();
        }
    }

    private void withdraw(ServiceReference<?> leaving, Bundle bundle) {
        lock.lock();
        try {
            boolean whole = bundle.getState() == Bundle.STOPPING;
            if (offers.keySet()
                    .removeIf(known -> known.equals(leaving) || (whole && bundle.equals(known.getBundle())))) {
                publish();
            }
        } finally {
            lock.unlock();
        }
    }

    private void publish() {
        snapshot = List.copyOf(offers.values());
        followers.forEach(EngineThreads::run);
    }

    private List<ServiceReference<?>> references() {
        try {
            ServiceReference<?>[] found = context.getServiceReferences((String) null, filter());
            return found == null ? List.of() : List.of(found);
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String filter() {
        return Arrays.stream(Offer.Kind.values())
                .map(kind -> "(" + Constants.OBJECTCLASS + "=" + kind.type.getName() + ")")
                .collect(Collectors.joining("", "(|", ")"));
    }
}
