package org.harrow.engine.chain;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedListener;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.ArchiveReader;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.ConfigCheck;
import org.harrow.engine.config.RuleEntry;
import org.harrow.engine.config.Sheet;
import org.harrow.engine.config.Spelling;

/** A job's services in order, with the settings that they run under. Immutable: a change makes a new one. */
public final class Chains {
    /** The chains that the current thread has entered; see {@link ChainKeeper#use}. */
    static final ScopedValue<Chains> ENTERED = ScopedValue.newInstance();

    /** A processor, and the rules that can make a URI pass it by. */
    record Step(RunningService running, RuleSequence guard) {}

    /** Gives the instance of a service with these parameters, or nothing if it cannot run. */
    @FunctionalInterface
    interface Instances {
        Optional<RunningService> of(Offer offer, Map<String, Object> parameters);
    }

    private final ChainPlan plan;
    private final Set<RunningService> services = new LinkedHashSet<>();
    private final RuleSequence scope;
    private final Map<Stage, List<Step>> steps = new EnumMap<>(Stage.class);
    private final List<RuleSequence.Member> canonicalizers;
    private final List<RunningService> seedModules = new ArrayList<>();
    private final List<RunningService> seedListeners;
    private final SheetOverlay sheets;
    private final Path scratchDirectory;

    Chains(ChainPlan plan, Instances instances, Path scratchDirectory) {
        this.plan = plan;
        this.scratchDirectory = scratchDirectory;
        Instances listed = (offer, parameters) -> {
            Optional<RunningService> running = instances.of(offer, parameters);
            running.ifPresent(services::add);
            return running;
        };
        Settings settings = plan.settings();
        scope = sequence(Offer.Kind.RULE, settings.get(ServiceSettings.SCOPE_RULES), listed);
        for (Offer offer : plan.automatic(Offer.Kind.PROCESSOR)) {
            List<RuleEntry> guard =
                    settings.get(ServiceSettings.PROCESSOR_RULES).getOrDefault(offer.name(), List.of());
            listed.of(offer, Map.of())
                    .ifPresent(running -> steps.computeIfAbsent(offer.stage(), _ -> new ArrayList<>())
                            .add(new Step(running, sequence(Offer.Kind.RULE, guard, listed))));
        }
        canonicalizers = sequence(Offer.Kind.CANONICALIZER, settings.get(ServiceSettings.CANONICALIZERS), listed)
                .members();
        plan.automatic(Offer.Kind.SEED_MODULE)
                .forEach(offer -> listed.of(offer, plan.seedSources(offer)).ifPresent(seedModules::add));
        List<SheetOverlay.Layer> layers = new ArrayList<>();
        for (Sheet sheet : settings.get(Sheet.SETTING)) {
            Map<String, Object> values = new HashMap<>();
            plan.catalog().flatten(sheet.values()).forEach(entry -> values.put(entry.key(), entry.value()));
            layers.add(new SheetOverlay.Layer(sheet, values, sequence(Offer.Kind.RULE, sheet.rules(), listed)));
        }
        sheets = new SheetOverlay(settings, layers, scratchDirectory);
        seedListeners = services.stream()
                .filter(running -> running.service() instanceof SeedListener)
                .toList();
    }

    /** For the engine's own processors, which run on the thread that entered the chains. */
    public static Chains entered() {
        return ENTERED.get();
    }

    public Settings settings() {
        return plan.settings();
    }

    public Catalog catalog() {
        return plan.catalog();
    }

    public Settings settingsFor(Candidate candidate) {
        return sheets.settingsFor(candidate);
    }

    public Visit newVisit(Candidate candidate) {
        return new Visit(candidate, settingsFor(candidate), scratchDirectory);
    }

    public RuleSequence scope() {
        return scope;
    }

    public List<RunningService> seedModules() {
        return Collections.unmodifiableList(seedModules);
    }

    /** Every instance: the scope's rules, the processors, the canonicalizers, the seed modules, then other rules. */
    public Collection<RunningService> services() {
        return Collections.unmodifiableSet(services);
    }

    /** Whether a required service has left since these chains were entered. Stable inside an atomic section. */
    public boolean isOutdated() {
        for (RunningService running : services) {
            if (running.isRetired() && running.offer().isRequired()) {
                return true;
            }
        }
        return false;
    }

    /** The key under which the URL counts as seen. A canonicalizer that fails is left out. */
    public String seenKey(WebUrl url, Settings settings) {
        String key = url.toString();
        for (RuleSequence.Member member : canonicalizers) {
            RunningService running = member.running();
            String before = key;
            Settings own = running.view(settings);
            try {
                key = running.callForLink(url, () -> ((Canonicalizer) running.service()).canonicalize(before, own));
            } catch (RunningService.FailedException _) {
                // At worst the URL is fetched under two spellings.
            }
        }
        return key;
    }

    /** Tells every service that follows the seeds, on this thread, since their writes belong to its atomic section. */
    public void tellSeedListeners(Consumer<SeedListener> news) {
        for (RunningService running : seedListeners) {
            try {
                news.accept((SeedListener) running.service());
            } catch (RuntimeException | LinkageError e) {
                running.failed("a seed", e);
            }
        }
    }

    /** See {@link ArchiveReader}. What cannot be read counts as not there. */
    public Optional<Capture> stored(Visit visit) {
        for (Step step : steps(Stage.WRITE)) {
            if (step.running.service() instanceof ArchiveReader reader && !step.running.isRetired()) {
                try {
                    return reader.stored(visit);
                } catch (IOException _) {
                    // Such as a body that is not in the coding that it claims. The fetcher is more lenient.
                }
            }
        }
        return Optional.empty();
    }

    /** Whether a processor of the stage handles the visit. */
    public boolean isHandledAt(Stage stage, Visit visit) {
        for (Step step : steps(stage)) {
            RunningService running = step.running;
            Visit view = running.view(visit);
            try {
                if (running.call(visit.url(), () -> ((Processor) running.service()).handles(view))) {
                    return true;
                }
            } catch (RunningService.FailedException _) {
                // It has been reported.
            }
        }
        return false;
    }

    /** What is wrong with a seed's own options, if anything. */
    public Optional<String> problemWith(Seed seed) {
        if (!seed.sheet().isEmpty() && !sheets.names().contains(seed.sheet())) {
            return Optional.of(
                    "there is no sheet '" + seed.sheet() + "'" + Spelling.suggestion(seed.sheet(), sheets.names()));
        }
        for (Map.Entry<String, String> option : seed.overrides().entrySet()) {
            Optional<String> problem = catalog()
                    .find(option.getKey())
                    .map(setting -> ConfigCheck.problem(setting, option.getValue()))
                    .orElseGet(() -> Optional.of(catalog().unknown(option.getKey())));
            if (problem.isPresent()) {
                return problem;
            }
        }
        return Optional.empty();
    }

    /** Whether a processor of that name comes after the step, in the same chain. */
    boolean follows(String name, Step step) {
        Stage.Chain chain = step.running.offer().stage().chain();
        return steps.entrySet().stream()
                .filter(stage -> stage.getKey().chain() == chain)
                .flatMap(stage -> stage.getValue().stream())
                .dropWhile(other -> !other.running.equals(step.running))
                .skip(1)
                .anyMatch(later -> later.running.name().equals(name));
    }

    List<Step> steps(Stage stage) {
        return steps.getOrDefault(stage, List.of());
    }

    private RuleSequence sequence(Offer.Kind kind, List<RuleEntry> entries, Instances instances) {
        List<RuleSequence.Member> members = new ArrayList<>();
        for (RuleEntry written : entries) {
            List<RuleEntry> expanded = written.isDefault()
                    ? plan.automatic(kind).stream()
                            .map(offer -> RuleEntry.named(offer.name()))
                            .toList()
                    : List.of(written);
            for (RuleEntry entry : expanded) {
                plan.find(entry.name())
                        .filter(offer -> offer.kind() == kind)
                        .flatMap(offer -> instances.of(offer, entry.settingsAmong(offer.settings())))
                        .ifPresent(running -> members.add(new RuleSequence.Member(running, entry)));
            }
        }
        return new RuleSequence(List.copyOf(members));
    }
}
