package org.harrow.engine.chain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.ConfigCheck;
import org.harrow.engine.config.RuleEntry;
import org.harrow.engine.config.Sheet;
import org.harrow.engine.config.YamlFile;

/**
 * Finds what a web user must leave as it is in a configuration: privileged settings wherever they stand, paths and
 * references to secrets even if their author forgot to mark them, and values that no service vouches for, since one that
 * arrives later may make them privileged. It touches no file.
 */
public record Privileges(List<Offer> offers, Catalog catalog) {
    private static final String LOCAL =
            " is privileged: it can be added, changed or removed only on the machine itself";

    /** @param identity where the value stands and what it is; a change to either is a change */
    private record Guarded(List<Object> identity, Catalog.Entry entry, String words) {}

    /** Each change, placed in {@code file} where that holds it. */
    public List<String> changes(Map<?, ?> before, Map<?, ?> after, YamlFile file) {
        List<Guarded> old = guarded(before);
        List<Guarded> now = guarded(after);
        List<String> changes = new ArrayList<>();
        Set<String> said = new HashSet<>();
        for (Guarded added : missing(now, old)) {
            said.add(added.words);
            changes.add(file.place(added.entry.written()) + added.words);
        }
        // An unknown setting may go, or a slip of the keyboard could never be mended.
        missing(old, now).stream()
                .map(Guarded::words)
                .filter(words -> words.endsWith(LOCAL))
                .filter(said::add)
                .forEach(changes::add);
        return changes;
    }

    private static List<Guarded> missing(List<Guarded> these, List<Guarded> among) {
        Set<List<Object>> identities = new HashSet<>();
        among.forEach(guarded -> identities.add(guarded.identity));
        return these.stream()
                .filter(guarded -> !identities.contains(guarded.identity))
                .toList();
    }

    private List<Guarded> guarded(Map<?, ?> values) {
        List<Guarded> found = new ArrayList<>();
        collect(List.of(), values, found);
        return found;
    }

    private void collect(List<Object> sheet, Map<?, ?> values, List<Guarded> found) {
        for (Catalog.Entry entry : catalog.flatten(values)) {
            Setting<?> setting = catalog.find(entry.key()).orElse(null);
            List<Object> identity = List.of(sheet, entry.key(), entry.value());
            if (setting == null) {
                found.add(new Guarded(identity, entry, catalog.unknown(entry.key())));
            } else if (isPrivileged(setting, entry.value())
                    || (!sheet.isEmpty() && catalog.holdsSecret(entry.key(), entry.value()))) {
                found.add(new Guarded(identity, entry, entry.key() + LOCAL));
            } else {
                for (Object part : parts(setting, entry.value()).toList()) {
                    if (part instanceof Sheet inner) {
                        inner.rules().forEach(rule -> collect(entry, rule, found));
                        collect(List.of(inner.name(), inner.prefixes(), inner.rules()), inner.values(), found);
                    } else if (part instanceof RuleEntry rule) {
                        collect(entry, rule, found);
                    }
                }
            }
        }
    }

    private void collect(Catalog.Entry entry, RuleEntry rule, List<Guarded> found) {
        rule.parameters().forEach((parameter, value) -> {
            List<Setting<?>> declared = offers.stream()
                    .filter(offer -> offer.name().equals(rule.name()))
                    .flatMap(offer -> offer.settings().stream())
                    .filter(setting -> ("." + setting.key()).endsWith("." + parameter))
                    .toList();
            List<Object> identity = List.of(rule.name(), parameter, value);
            if (declared.isEmpty()) {
                found.add(new Guarded(
                        identity,
                        entry,
                        entry.key() + ": there is no rule '" + rule.name() + "' with a parameter '" + parameter + "'"));
            } else if (declared.stream()
                    .anyMatch(setting -> isPrivileged(setting, value)
                            || parts(setting, value).anyMatch(RuleEntry.class::isInstance))) {
                found.add(new Guarded(
                        identity, entry, "the parameter " + parameter + " of the rule " + rule.name() + LOCAL));
            }
        });
    }

    private static boolean isPrivileged(Setting<?> setting, Object value) {
        return setting.isPrivileged()
                || parts(setting, value)
                        .anyMatch(part -> part instanceof Path
                                || (part instanceof Secret && !part.toString().equals(Secret.MASK)));
    }

    /** A value that cannot be read has none: no check lets it through. */
    private static Stream<Object> parts(Setting<?> setting, Object value) {
        return ConfigCheck.problem(setting, value).isPresent() ? Stream.empty() : parts(setting.parse(value));
    }

    private static Stream<Object> parts(Object parsed) {
        return switch (parsed) {
            case Optional<?> optional -> optional.stream().flatMap(Privileges::parts);
            case List<?> list -> list.stream().flatMap(Privileges::parts);
            case Map<?, ?> map -> map.values().stream().flatMap(Privileges::parts);
            default -> Stream.of(parsed);
        };
    }
}
