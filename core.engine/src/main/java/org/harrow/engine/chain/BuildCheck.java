package org.harrow.engine.chain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.plugin.JobService;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.ConfigCheck;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.RuleEntry;
import org.harrow.engine.config.Spelling;

/** Everything that is wrong with a job's configuration, given the services on offer. */
public record BuildCheck(List<Offer> offers, Catalog catalog, Path jobDirectory) {
    private static final Pattern JOB_WIDE = Pattern.compile(
            "(services|frontier|seeds|action|disk|checkpoints|logs)\\..*|limits\\.max-.*|sheets|.*\\.rules");

    /**
     * The problems, each with its place.
     *
     * @param remembered services that the launch has used, whose names and settings stay valid while they are absent
     */
    public List<String> problems(JobConfig config, Set<String> remembered) {
        return problems(config, remembered, offers);
    }

    /** The problems of a template. Services are not asked: it may lack seeds, and it has no folder. */
    public List<String> templateProblems(JobConfig config) {
        return problems(config, Set.of(), List.of());
    }

    private List<String> problems(JobConfig config, Set<String> remembered, List<Offer> asked) {
        List<String> used = expectedServices(config);
        Set<String> expected = new HashSet<>(remembered);
        expected.addAll(used);
        Predicate<String> awaited = key -> expected.stream()
                .anyMatch(name -> key.startsWith(name + ".") && offered(name).isEmpty());
        ConfigCheck values = new ConfigCheck(config, catalog, awaited, JOB_WIDE.asMatchPredicate());
        Settings settings = values.soundSettings();
        List<String> found = new ArrayList<>();
        ServiceSettings.namedRules(settings)
                .forEach((setting, entries) -> entries.forEach(entry -> checkRule(setting, entry, expected, found)));
        checkNames(ServiceSettings.DISABLE, settings.get(ServiceSettings.DISABLE), expected, found);
        checkNames(
                ServiceSettings.PROCESSOR_RULES,
                settings.get(ServiceSettings.PROCESSOR_RULES).keySet(),
                expected,
                found);
        for (Offer offer : asked) {
            // A rule that a list names has been asked above, with that entry's parameters.
            boolean taken = offer.placement().automatic() || used.contains(offer.name());
            if (taken
                    && offer.problem().isEmpty()
                    && !settings.get(ServiceSettings.DISABLE).contains(offer.name())) {
                found.addAll(askService(offer, settings));
            }
        }
        Stream<String> placed =
                found.stream().map(problem -> config.place(catalog, problem.split(":", 2)[0]) + problem);
        return Stream.concat(values.problems().stream(), placed).distinct().toList();
    }

    private List<String> expectedServices(JobConfig config) {
        Object written = config.values(catalog).getOrDefault(ServiceSettings.USE.key(), "");
        return ConfigCheck.problem(ServiceSettings.USE, written).isEmpty()
                ? ServiceSettings.USE.parse(written)
                : List.of();
    }

    private void checkRule(Setting<?> setting, RuleEntry entry, Set<String> expected, List<String> found) {
        Offer.Kind kind = setting.equals(ServiceSettings.CANONICALIZERS) ? Offer.Kind.CANONICALIZER : Offer.Kind.RULE;
        Offer offer =
                offered(entry.name()).filter(named -> named.kind() == kind).orElse(null);
        if (offer == null) {
            if (!expected.contains(entry.name())) {
                List<String> names = offers.stream()
                        .filter(any -> any.kind() == kind)
                        .map(Offer::name)
                        .toList();
                found.add(setting + ": there is no rule '" + entry.name() + "'"
                        + Spelling.suggestion(entry.name(), names));
            }
            return;
        }
        try {
            askService(offer, Settings.of(entry.settingsAmong(offer.settings())))
                    .forEach(problem -> found.add(setting + ": " + problem));
        } catch (IllegalArgumentException e) {
            found.add(setting + ": " + e.getMessage());
        }
    }

    private void checkNames(Setting<?> setting, Collection<String> names, Set<String> expected, List<String> found) {
        for (String name : names) {
            if (offered(name).isEmpty() && !expected.contains(name)) {
                found.add(setting + ": there is no service '" + name + "'"
                        + Spelling.suggestion(
                                name, offers.stream().map(Offer::name).toList()));
            }
        }
    }

    private List<String> askService(Offer offer, Settings settings) {
        try {
            JobService service = offer.source().obtain();
            try {
                return service.check(settings, jobDirectory);
            } finally {
                offer.source().release(service);
            }
        } catch (RuntimeException | LinkageError e) {
            return List.of(offer + " could not check its settings: " + Failures.describe(e));
        }
    }

    private Optional<Offer> offered(String name) {
        return offers.stream().filter(offer -> offer.name().equals(name)).max(Offer.PREFERENCE);
    }
}
