package org.harrow.engine.chain;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.LaunchFinisher;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job's {@link Chains} in step with the container's services and the job's configuration.
 *
 * <p>A service that arrives is simply in the next snapshot. Before one leaves, its {@link Lanes} are cleared. While a
 * required service is missing they stay shut, so a response that has arrived waits for its extractor or writer instead
 * of being fetched again.
 */
public final class ChainKeeper {
    private record Instance(long serial, Map<String, Object> parameters) {}

    private final ChainHost host;
    private final Offers offers;
    private final List<Setting<?>> engineSettings;
    private final boolean serving;
    private final Set<Offer.Kind> kinds;
    private final ServiceLedger ledger;
    private final SharedObjects sharedObjects = new SharedObjects();
    private final Lanes lanes = new Lanes();
    private final Map<Long, String> barred = new ConcurrentHashMap<>();

    /** Guards changes, and the three fields below. */
    private final ReentrantLock changing = new ReentrantLock();

    private final Map<Instance, RunningService> running = new LinkedHashMap<>();
    private final ChainNews news;
    private boolean closed;

    private volatile JobConfig config;
    private volatile List<String> sharedExcludes = List.of();
    private volatile ChainPlan plan;
    private volatile @Nullable Chains chains;

    /** Only services of the given kinds are started. */
    public ChainKeeper(
            ChainHost host,
            Offers offers,
            List<Setting<?>> engineSettings,
            JobConfig config,
            boolean serving,
            Set<Offer.Kind> kinds) {
        this.kinds = kinds;
        this.host = host;
        this.offers = offers;
        this.engineSettings = engineSettings;
        this.config = config;
        this.serving = serving;
        this.ledger = new ServiceLedger(host.state());
        this.news = new ChainNews(host);
        this.plan = plan();
    }

    /** The group of {@link Counters} that holds a service's own. */
    public static String counterGroup(String service) {
        return "service " + service;
    }

    /** Runs work that needs any service but a fetcher. Waits while the chains change or are incomplete. */
    public <T> T use(Function<Chains, T> task) {
        lanes.work.enter();
        try {
            Chains entered = current();
            return ScopedValue.where(Chains.ENTERED, entered).call(() -> task.apply(entered));
        } finally {
            lanes.work.leave();
        }
    }

    public void enter(Consumer<Chains> task) {
        var _ = use(entered -> {
            task.accept(entered);
            return true;
        });
    }

    public void fetch(Pass pass) {
        lanes.fetching.run(pass, this::current);
    }

    public void render(Pass pass) {
        lanes.rendering.run(pass, this::current);
    }

    /** Cuts the renderings short, which may be many and wait for one another. */
    public void cancelRenderings() {
        lanes.rendering.cancel();
    }

    /** Cuts the fetches in flight short, and lets no other begin. */
    public void cancelFetches() {
        lanes.fetching.shutAndCancel();
    }

    /** For looking at; use {@link #use} to call a service. */
    public Chains current() {
        return requireNonNull(chains);
    }

    public Settings settings() {
        return plan.settings();
    }

    public JobConfig config() {
        return config;
    }

    public Set<String> everUsed() {
        return ledger.everUsed();
    }

    public SortedMap<String, String> inactive() {
        SortedMap<String, String> reasons = new TreeMap<>(plan.inactive());
        // What is wrong with an older version says nothing about the one that has come to replace it.
        plan.broken().forEach((offer, problem) -> {
            if (offers.current().stream()
                    .noneMatch(other -> other.name().equals(offer.name()) && other.serial() > offer.serial())) {
                reasons.put(offer.name(), "refused: " + problem);
            }
        });
        plan.missing(ledger.reliedOn()).forEach(name -> reasons.putIfAbsent(name, "required, and not deployed"));
        Set<String> active =
                current().services().stream().map(RunningService::name).collect(Collectors.toSet());
        offers.current().stream()
                .filter(offer -> !active.contains(offer.name()))
                .forEach(offer -> reasons.putIfAbsent(offer.name(), "the job's own list of rules does not name it"));
        return reasons;
    }

    /** Runs the job under another configuration, which has been checked. */
    public void reconfigure(JobConfig changed) {
        config = changed;
        reconcile();
    }

    /** Excludes these patterns too. They belong to a shared crawl, and are no part of {@link #config}. */
    public void excludeAlso(List<String> patterns) {
        sharedExcludes = patterns;
        reconcile();
    }

    /** Returns when the work that has entered the chains by now has left them. */
    public void awaitWorkInside() {
        changing.lock();
        try {
            lanes.drainWork();
            reconcile();
        } finally {
            changing.unlock();
        }
    }

    /** Whether a required service is missing. */
    public boolean isIncomplete() {
        return !plan.missing(ledger.reliedOn()).isEmpty();
    }

    /** Gives a service that was taken out another chance. */
    public void pardon(String name) {
        offers.current().stream()
                .filter(offer -> offer.name().equals(name))
                .forEach(offer -> barred.remove(offer.serial()));
    }

    /** Brings the chains in line with what is offered now. Returns when departed services have been stopped. */
    public void reconcile() {
        changing.lock();
        try {
            if (!closed) {
                Set<RunningService> before = new LinkedHashSet<>(running.values());
                Chains assembled = assemble();
                publish(assembled, before);
            }
        } finally {
            changing.unlock();
        }
    }

    /** Releases the work that waits for a missing service, so that the crawl can end. */
    public void stopWaiting() {
        lanes.end();
    }

    /** See {@link LaunchFinisher}. */
    public void finishLaunch(boolean complete) {
        changing.lock();
        try {
            for (RunningService service : current().services()) {
                if (service.service() instanceof LaunchFinisher finisher && !service.isRetired()) {
                    finisher.finishLaunch(complete);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            changing.unlock();
        }
    }

    public void close() {
        changing.lock();
        try {
            closed = true;
            stopWaiting();
            dismiss(List.copyOf(running.keySet()));
        } finally {
            changing.unlock();
        }
    }

    SharedObjects sharedObjects() {
        return sharedObjects;
    }

    SortedMap<String, String> bundles() {
        SortedMap<String, String> versions = new TreeMap<>();
        for (Offer.Kind kind : Offer.Kind.values()) {
            plan.automatic(kind)
                    .forEach(offer -> versions.put(
                            offer.origin().bundle(), offer.origin().version().toString()));
        }
        return versions;
    }

    void failed(RunningService service, Object subject, Throwable failure, int inARow) {
        Offer offer = service.offer();
        String cause = Failures.describe(failure);
        host.logFailure(offer + " failed on " + subject, failure);
        if (service.statistics().describe(offer).failures() <= 1) {
            host.alert(offer + " failed on " + subject + ": " + cause
                    + "; runtime-errors.log has this and later failures");
        }
        if (!offer.isRequired()
                && inARow >= settings().get(ServiceSettings.MAX_FAILURES)
                && barred.putIfAbsent(offer.serial(), "taken out after failing again and again: " + cause) == null) {
            service.retire();
            EngineThreads.startVirtual("harrow-take-out", this::reconcile);
        }
    }

    private ChainPlan plan() {
        List<Offer> offered = offers.current();
        barred.keySet().retainAll(offered.stream().map(Offer::serial).collect(Collectors.toSet()));
        Catalog catalog = ChainPlan.catalog(engineSettings, offered);
        JobConfig inForce = sharedExcludes.isEmpty()
                ? config
                : config.with(Map.of(JobConfig.EXCLUDE, config.excludesAnd(sharedExcludes, catalog)));
        return new ChainPlan(offered, catalog, inForce, barred, serving);
    }

    /** Stops what is no longer wanted before it starts what is new, so two versions never work on one job's state. */
    private Chains assemble() {
        Path scratch = host.jobDirectory().resolve("scratch");
        while (true) {
            ChainPlan next = plan();
            Map<Instance, Offer> wanted = new LinkedHashMap<>();
            var _ = new Chains(
                    next,
                    (offer, parameters) -> {
                        wanted.put(new Instance(offer.serial(), parameters), offer);
                        return Optional.ofNullable(running.get(new Instance(offer.serial(), parameters)));
                    },
                    scratch);
            wanted.values().removeIf(offer -> !kinds.contains(offer.kind()));
            running.forEach((instance, service) -> {
                if (service.isRetired()) {
                    wanted.remove(instance);
                }
            });
            dismiss(running.keySet().stream()
                    .filter(instance -> !wanted.containsKey(instance))
                    .toList());
            plan = next;
            wanted.keySet().removeAll(running.keySet());
            if (wanted.isEmpty()) {
                return new Chains(
                        next,
                        (offer, parameters) ->
                                Optional.ofNullable(running.get(new Instance(offer.serial(), parameters))),
                        scratch);
            }
            // Another round follows: a start may fail, and a new processor may bring rules of its own.
            wanted.forEach(this::start);
        }
    }

    private void start(Instance instance, Offer offer) {
        try {
            ServiceContext context = new ServiceContext(this, host, offer.name(), instance.parameters);
            RunningService service = new RunningService(offer, context, ledger.statistics(offer.name()));
            service.start(isNewcomer(offer));
            running.put(instance, service);
        } catch (RunningService.FailedException | IllegalStateException e) {
            if (chains == null && !offer.origin().dropped()) {
                throw new RefusedException(offer.name() + " cannot start: " + Failures.describe(e), e);
            }
            host.logFailure(offer + " failed to start", e);
            barred.put(offer.serial(), "it failed to start: " + Failures.describe(e));
        }
    }

    /** Whether the offer joins a running job, and so has missed the checks of the job's build. */
    private boolean isNewcomer(Offer offer) {
        Chains before = chains;
        return before != null
                && offer.origin().dropped()
                && before.services().stream()
                        .noneMatch(service -> service.name().equals(offer.name())
                                && service.offer().serial() >= offer.serial());
    }

    private void dismiss(List<Instance> leaving) {
        if (leaving.isEmpty()) {
            return;
        }
        List<RunningService> services = leaving.stream()
                .map(running::remove)
                .map(Objects::requireNonNull)
                .toList();
        lanes.clearFor(services);
        host.state().exclusively(() -> services.forEach(RunningService::retire));
        for (RunningService service : services.reversed()) {
            try {
                service.stop();
            } catch (RunningService.FailedException e) {
                host.alert(service.offer() + " failed to stop: " + e.getMessage());
            }
        }
        sharedObjects.keepOnlyThoseOf(running.values(), e -> host.alert("closing failed: " + Failures.describe(e)));
    }

    private void publish(Chains assembled, Set<RunningService> before) {
        List<String> missing = plan.missing(ledger.reliedOn());
        Set<String> required = new HashSet<>(missing);
        running.values().stream()
                .filter(service -> service.offer().isRequired())
                .forEach(service -> required.add(service.name()));
        ledger.relyOn(required);
        if (chains != null) {
            news.changed(before, running.values());
        }
        news.broken(plan.broken());
        chains = assembled;
        if (missing.isEmpty()) {
            host.chainsChanged(assembled, "");
            lanes.open();
        } else {
            lanes.hold();
            host.chainsChanged(
                    assembled,
                    "waiting for the required " + String.join(", ", missing)
                            + ": deploy it again, or disable it for this job");
        }
    }
}
