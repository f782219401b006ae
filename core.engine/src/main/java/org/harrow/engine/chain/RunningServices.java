package org.harrow.engine.chain;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops a job's instances of services, and bars those that fail. The keeper calls it with its lock held; any
 * thread may call {@link #failed} and {@link #pardon}.
 */
final class RunningServices {
    /** A rule has an instance for each set of parameters that the job gives it. */
    record Instance(long serial, Map<String, Object> parameters) {}

    private final ChainKeeper keeper;
    private final ChainHost host;
    private final ServiceLedger ledger;
    private final Lanes lanes;
    private final SharedObjects sharedObjects = new SharedObjects();
    private final Map<Instance, RunningService> running = new LinkedHashMap<>();
    private final Map<Long, String> barred = new ConcurrentHashMap<>();

    RunningServices(ChainKeeper keeper, ChainHost host, ServiceLedger ledger, Lanes lanes) {
        this.keeper = keeper;
        this.host = host;
        this.ledger = ledger;
        this.lanes = lanes;
    }

    /** In the order in which they were started. */
    Collection<RunningService> all() {
        return Collections.unmodifiableCollection(running.values());
    }

    Optional<RunningService> find(Offer offer, Map<String, Object> parameters) {
        return Optional.ofNullable(running.get(new Instance(offer.serial(), parameters)));
    }

    /** Why each of these offers that has failed may not run, by serial. Those that have left are forgotten. */
    Map<Long, String> barredAmong(List<Offer> offered) {
        barred.keySet().retainAll(offered.stream().map(Offer::serial).collect(Collectors.toSet()));
        return Map.copyOf(barred);
    }

    void pardon(Offer offer) {
        barred.remove(offer.serial());
    }

    /** Stops the other instances, and those that were taken out, once no work is using them. */
    void stopAllBut(Set<Instance> wanted) {
        List<RunningService> leaving = running.entrySet().stream()
                .filter(entry ->
                        !wanted.contains(entry.getKey()) || entry.getValue().isRetired())
                .map(Map.Entry::getValue)
                .toList();
        if (leaving.isEmpty()) {
            return;
        }
        running.values().removeAll(leaving);
        lanes.clearFor(leaving);
        host.state().exclusively(() -> leaving.forEach(RunningService::retire));
        for (RunningService service : leaving.reversed()) {
            try {
                service.stop();
            } catch (RunningService.FailedException e) {
                host.alert(service.offer() + " failed to stop: " + e.getMessage());
            }
        }
        sharedObjects.keepOnlyThoseOf(running.values(), e -> host.alert("closing failed: " + Failures.describe(e)));
    }

    /**
     * Starts the instances that are not running, and returns whether there were any.
     *
     * @param inUse the job's chains; none while it is being launched
     */
    boolean startMissing(Map<Instance, Offer> wanted, @Nullable Chains inUse) {
        Map<Instance, Offer> missing = new LinkedHashMap<>(wanted);
        missing.keySet().removeAll(running.keySet());
        missing.keySet().removeIf(instance -> barred.containsKey(instance.serial));
        missing.forEach((instance, offer) -> start(instance, offer, inUse));
        return !missing.isEmpty();
    }

    /** Records a failure. Only an instance's {@code first} is worth an alert. */
    void failed(RunningService service, Object subject, Throwable failure, boolean first, int inARow) {
        Offer offer = service.offer();
        String cause = Failures.describe(failure);
        host.logFailure(offer + " failed on " + subject, failure);
        if (first) {
            host.alert(offer + " failed on " + subject + ": " + cause
                    + "; runtime-errors.log has this and later failures");
        }
        if (!offer.isRequired()
                && inARow >= keeper.settings().get(ServiceSettings.MAX_FAILURES)
                && barred.putIfAbsent(offer.serial(), "taken out after failing again and again: " + cause) == null) {
            service.retire();
            EngineThreads.startVirtual("harrow-take-out", keeper::reconcile);
        }
    }

    private void start(Instance instance, Offer offer, @Nullable Chains inUse) {
        try {
            ServiceContext context = new ServiceContext(keeper, host, sharedObjects, offer.name(), instance.parameters);
            RunningService service = new RunningService(offer, context, ledger.statistics(offer.name()), this);
            service.start(inUse != null && isNewcomer(offer, inUse));
            running.put(instance, service);
        } catch (RunningService.FailedException | IllegalStateException e) {
            if (inUse == null && !offer.origin().dropped()) {
                throw new RefusedException(offer.name() + " cannot start: " + Failures.describe(e), e);
            }
            host.logFailure(offer + " failed to start", e);
            barred.put(offer.serial(), "it failed to start: " + Failures.describe(e));
        }
    }

    /** Whether the offer joins a running job, and so has missed the checks of the job's build. */
    private static boolean isNewcomer(Offer offer, Chains inUse) {
        return offer.origin().dropped()
                && inUse.services().stream()
                        .noneMatch(service -> service.name().equals(offer.name())
                                && service.offer().serial() >= offer.serial());
    }
}
