package org.harrow.engine.chain;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.LaunchFinisher;
import org.harrow.engine.chain.RunningServices.Instance;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.state.Counters;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job's {@link Chains} in step with the container's services and the job's configuration.
 *
 * <p>A service that arrives is simply in the next snapshot. Before one leaves, its {@link Lanes} are cleared. While a
 * required service is missing they stay shut, so a response that has arrived waits for its extractor or writer instead
 * of being fetched again.
 */
public final class ChainKeeper {
    private final ChainHost host;
    private final Offers offers;
    private final List<Setting<?>> engineSettings;
    private final boolean serving;
    private final Set<Offer.Kind> kinds;
    private final ServiceLedger ledger;
    private final Lanes lanes = new Lanes();

    /** Guards changes, and the three fields below. */
    private final ReentrantLock changing = new ReentrantLock();

    private final RunningServices services;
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
        this.services = new RunningServices(this, host, ledger, lanes);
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
        // Harrow's dozens of optional rules would bury the services that an operator is looking for.
        offers.current().stream()
                .filter(offer -> !offer.origin().dropped())
                .forEach(offer -> reasons.remove(offer.name(), ChainPlan.UNNAMED));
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
        offers.current().stream().filter(offer -> offer.name().equals(name)).forEach(services::pardon);
    }

    /** Brings the chains in line with what is offered now. Returns when departed services have been stopped. */
    public void reconcile() {
        changing.lock();
        try {
            if (!closed) {
                Set<RunningService> before = new LinkedHashSet<>(services.all());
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
            services.stopAllBut(Set.of());
        } finally {
            changing.unlock();
        }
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

    private ChainPlan plan() {
        List<Offer> offered = offers.current();
        Catalog catalog = ChainPlan.catalog(engineSettings, offered);
        JobConfig inForce = sharedExcludes.isEmpty()
                ? config
                : config.with(Map.of(JobConfig.EXCLUDE, config.excludesAnd(sharedExcludes, catalog)));
        return new ChainPlan(offered, catalog, inForce, services.barredAmong(offered), serving);
    }

    /** Stops what is no longer wanted before it starts what is new, so two versions never work on one job's state. */
    private Chains assemble() {
        while (true) {
            ChainPlan next = plan();
            Map<Instance, Offer> wanted = instancesOf(next);
            services.stopAllBut(wanted.keySet());
            plan = next;
            // After a start another round follows: it may have failed, and a new processor may bring rules of its own.
            if (!services.startMissing(wanted, chains)) {
                return chainsOf(next, services::find);
            }
        }
    }

    /** The instances that chains ask for as they are built from the plan. */
    private Map<Instance, Offer> instancesOf(ChainPlan next) {
        Map<Instance, Offer> wanted = new LinkedHashMap<>();
        var _ = chainsOf(next, (offer, parameters) -> {
            if (kinds.contains(offer.kind())) {
                wanted.put(new Instance(offer.serial(), parameters), offer);
            }
            return services.find(offer, parameters);
        });
        return wanted;
    }

    private Chains chainsOf(ChainPlan next, Chains.Instances instances) {
        return new Chains(next, instances, host.jobDirectory().resolve("scratch"));
    }

    private void publish(Chains assembled, Set<RunningService> before) {
        List<String> missing = plan.missing(ledger.reliedOn());
        Set<String> required = new HashSet<>(missing);
        services.all().stream()
                .filter(service -> service.offer().isRequired())
                .forEach(service -> required.add(service.name()));
        ledger.relyOn(required);
        if (chains != null) {
            news.changed(before, services.all());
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
