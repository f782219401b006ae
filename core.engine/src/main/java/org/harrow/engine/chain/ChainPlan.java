package org.harrow.engine.chain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.RuleEntry;
import org.harrow.engine.config.Sheet;

/** Which of the offered services a job takes under its configuration, in what order, and why not the others. */
public final class ChainPlan {
    static final String UNNAMED = "runs only in jobs that name it";

    private final List<Offer> offers;
    private final Catalog catalog;
    private final Map<String, Object> values;
    private final Settings settings;
    private final Map<String, Offer> usable = new HashMap<>();
    private final Map<Offer.Kind, List<Offer>> automatic = new EnumMap<>(Offer.Kind.class);
    private final SortedMap<String, String> inactive = new TreeMap<>();
    private final Map<Offer, String> broken = new LinkedHashMap<>();
    private final Set<String> namedRules;

    /**
     * Makes the plan. The engine's own settings must be valid.
     *
     * @param barred offers that failed in this job, by serial, with the reason
     * @param serving whether the container serves several jobs
     */
    ChainPlan(List<Offer> offers, Catalog catalog, JobConfig config, Map<Long, String> barred, boolean serving) {
        this.offers = offers;
        this.catalog = catalog;
        this.values = config.values(catalog);
        this.settings = Settings.of(values);
        this.namedRules = ruleEntries().map(RuleEntry::name).collect(Collectors.toSet());
        for (Offer offer : offers) {
            String reason = reasonNotToTake(offer, serving);
            String problem = barred.getOrDefault(offer.serial(), problem(offer));
            if (!reason.isEmpty()) {
                inactive.put(offer.name(), reason);
            } else if (!problem.isEmpty()) {
                broken.put(offer, problem);
            }
        }
        while (!chooseAndOrder(serving)) {
            usable.clear();
        }
        settings.get(ServiceSettings.USE).forEach(name -> inactive.putIfAbsent(name, "not deployed"));
        inactive.keySet().removeAll(usable.keySet());
    }

    /** The engine's settings and those of the services, the preferred version of each first. */
    public static Catalog catalog(List<Setting<?>> engineSettings, List<Offer> offers) {
        List<Setting<?>> all = new ArrayList<>(engineSettings);
        offers.stream().sorted(Offer.PREFERENCE.reversed()).forEach(offer -> all.addAll(offer.settings()));
        return new Catalog(all);
    }

    Settings settings() {
        return settings;
    }

    Catalog catalog() {
        return catalog;
    }

    /** The services of a kind that the job takes without a list of rules naming them, in order. */
    List<Offer> automatic(Offer.Kind kind) {
        return automatic.getOrDefault(kind, List.of());
    }

    /** A module's own {@code seeds.*} values. As its parameters they tie it to them, so a change starts it anew. */
    Map<String, Object> seedSources(Offer module) {
        Map<String, Object> own = new HashMap<>(values);
        own.keySet()
                .retainAll(module.settings().stream()
                        .map(Setting::key)
                        .filter(key -> key.startsWith("seeds."))
                        .toList());
        return own;
    }

    Optional<Offer> find(String name) {
        return Optional.ofNullable(usable.get(name));
    }

    SortedMap<String, String> inactive() {
        return inactive;
    }

    Map<Offer, String> broken() {
        return broken;
    }

    /** Which of the services that the job relies on, or names in a rule list, cannot run and are not disabled. */
    List<String> missing(Set<String> reliedOn) {
        return Stream.concat(reliedOn.stream(), namedRules.stream())
                .filter(name -> !usable.containsKey(name)
                        && !settings.get(ServiceSettings.DISABLE).contains(name))
                .filter(name -> offers.stream()
                        .filter(offer -> offer.name().equals(name))
                        .allMatch(broken::containsKey))
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns false after it has found an ordering cycle and set aside its newest member. */
    private boolean chooseAndOrder(boolean serving) {
        for (Offer offer : offers) {
            if (!broken.containsKey(offer) && reasonNotToTake(offer, serving).isEmpty()) {
                usable.merge(offer.name(), offer, (a, b) -> Offer.PREFERENCE.compare(a, b) > 0 ? a : b);
            }
        }
        for (Offer.Kind kind : Offer.Kind.values()) {
            Ordering.Outcome sorted = Ordering.sort(usable.values().stream()
                    .filter(offer -> offer.kind() == kind && joinsByItself(offer))
                    .toList());
            if (!sorted.cycle().isEmpty()) {
                Offer newest = Collections.max(
                        sorted.cycle(),
                        Comparator.comparing((Offer offer) -> offer.origin().dropped())
                                .thenComparingLong(Offer::serial));
                String cycle = Stream.concat(
                                sorted.cycle().stream(),
                                Stream.of(sorted.cycle().getFirst()))
                        .map(Offer::name)
                        .collect(Collectors.joining(" before "));
                broken.put(newest, "ordering cycle: " + cycle + "; change its stage, before or after");
                return false;
            }
            automatic.put(kind, sorted.order());
        }
        return true;
    }

    private boolean joinsByItself(Offer offer) {
        return settings.get(ServiceSettings.USE).contains(offer.name())
                || (offer.placement().automatic()
                        && (!offer.origin().dropped() || settings.get(ServiceSettings.AUTOMATIC)));
    }

    private String reasonNotToTake(Offer offer, boolean serving) {
        String name = offer.name();
        if (settings.get(ServiceSettings.DISABLE).contains(name)) {
            return "disabled";
        } else if (settings.get(ServiceSettings.USE).contains(name) || namedRules.contains(name)) {
            return "";
        } else if (!offer.placement().automatic()) {
            return UNNAMED;
        } else if (!joinsByItself(offer)) {
            return "services.automatic is false, and services.use does not name it";
        }
        boolean replacesBuiltIn = offers.stream()
                .anyMatch(other -> other.name().equals(name) && !other.origin().dropped());
        return serving && offer.kind() == Offer.Kind.SEED_MODULE && !replacesBuiltIn
                ? "a seed module feeds only the jobs that name it in services.use"
                : "";
    }

    private String problem(Offer offer) {
        if (!offer.problem().isEmpty()) {
            return offer.problem();
        }
        List<Catalog.Entry> given = new ArrayList<>(catalog.flatten(values));
        settings.get(Sheet.SETTING).forEach(sheet -> given.addAll(catalog.flatten(sheet.values())));
        try {
            for (Setting<?> setting : offer.settings()) {
                given.stream()
                        .filter(entry -> entry.key().equals(setting.key()))
                        .map(Catalog.Entry::value)
                        .forEach(setting::parse);
            }
            ruleEntries()
                    .filter(entry -> entry.name().equals(offer.name()))
                    .forEach(entry -> entry.settingsAmong(offer.settings()));
            return "";
        } catch (RuntimeException e) {
            return "bad setting " + e.getMessage();
        }
    }

    private Stream<RuleEntry> ruleEntries() {
        return ServiceSettings.namedRules(settings).values().stream().flatMap(List::stream);
    }
}
