package org.harrow.heritrix.translate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;

/** Turns decide rules into the entries of a list of rules. In both crawlers the last opinion wins. */
final class DecideRules {
    /** References can make a short file endless. */
    private static final int MAX_RULES = 10_000;

    private static final int MAX_DEPTH = 32;

    private static final List<String> COMMON = List.of("enabled", "decision", "comment");
    private static final Pattern NEGATION = Pattern.compile("Not(?=Matches|Surt|On)|No(?=Longer)");
    private static final Map<String, String> SCOPE_TYPES =
            Map.of("SurtPrefixed", "prefix", "OnHosts", "host", "OnDomains", "domain");

    private final Draft draft;
    private final ListFiles files;

    /** The first hop-counting rule of each kind, whose parameters are the job's settings. */
    private final Map<String, Bean> leading = new HashMap<>();

    private int visited;

    DecideRules(Draft draft, ListFiles files) {
        this.draft = draft;
        this.files = files;
    }

    List<Object> scope(Bean sequence) {
        List<Bean> rules = flatten(sequence, 0);
        boolean seedsWiden = rules.stream()
                .anyMatch(rule -> SCOPE_TYPES.containsKey(kind(rule)) && rule.flag("seedsAsSurtPrefixes", true));
        if (!seedsWiden) {
            // Then seed-prefixes stands for the + lines alone.
            draft.set("scope.type", "page", sequence.line());
        }
        for (Bean rule : rules) {
            SimpleRule.of(kind(rule))
                    .filter(SimpleRule::countsHops)
                    .ifPresent(twin -> leading.putIfAbsent(twin.name(), rule));
        }
        return entries(rules);
    }

    List<Object> of(Property rules) {
        return entries(flatten(draft.file.bean(rules.value()), 0));
    }

    /** For a sheet that changes a rule. */
    Optional<Mapping> mapping(Bean rule, String property) {
        return SimpleRule.of(kind(rule))
                .filter(twin -> rule.equals(leading.get(twin.name())))
                .flatMap(twin ->
                        Optional.ofNullable(twin.parameters().get(property)).map(twin::settingKey))
                .map(Mapping::text);
    }

    static Map<String, Object> entry(String rule, String decision, boolean negated, Map<String, ?> parameters) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("rule", rule);
        entry.putAll(parameters);
        if (negated) {
            entry.put("not", "true");
        }
        if (!decision.isEmpty()) {
            entry.put("decision", decision);
        }
        return entry;
    }

    private List<Bean> flatten(Bean rule, int depth) {
        if (depth > MAX_DEPTH || ++visited > MAX_RULES) {
            throw new IllegalArgumentException("its sequences hold themselves, or more than " + MAX_RULES + " rules");
        } else if (!rule.flag("enabled", true) || decision(rule).equals("none")) {
            return List.of();
        } else if (!rule.type().equals("DecideRuleSequence")) {
            return List.of(rule);
        }
        draft.allowOnly(rule, List.of("rules", "enabled", "comment", "logToFile", "logExtraInfo"));
        rule.find("logToFile")
                .filter(Property::flag)
                .ifPresent(log -> draft.note(rule, log, "see logs/not-followed.jsonl"));
        List<Bean> rules = new ArrayList<>();
        rule.items("rules").forEach(item -> rules.addAll(flatten(draft.file.bean(item.value()), depth + 1)));
        return List.copyOf(rules);
    }

    private List<Object> entries(List<Bean> rules) {
        List<Object> entries = new ArrayList<>();
        for (Bean rule : rules) {
            draft.attempt(
                    rule,
                    () -> (SCOPE_TYPES.containsKey(kind(rule)) ? prefixed(rule) : simple(rule))
                            .forEach(entry -> entries.add(
                                    entry.size() == 1
                                            ? entry.values().iterator().next()
                                            : entry)));
        }
        return entries;
    }

    private List<Map<String, Object>> simple(Bean rule) {
        boolean ownPattern = kind(rule).equals("MatchesFilePattern")
                && rule.text("usePreset", "").equals("CUSTOM");
        SimpleRule twin = SimpleRule.of(ownPattern ? "MatchesRegex" : kind(rule))
                .orElseThrow(() -> Draft.untranslatable(rule.className()));
        draft.allowOnly(
                rule,
                Stream.of(COMMON, twin.parameters().keySet(), List.of("timeoutPerRegexSeconds", "usePreset"))
                        .flatMap(Collection::stream)
                        .toList());
        Map<String, Object> parameters = new LinkedHashMap<>();
        for (Property property : rule.properties()) {
            String parameter = twin.parameters().get(property.name());
            if (parameter != null && rule.equals(leading.get(twin.name()))) {
                draft.set(twin.settingKey(parameter), property.text(), property.line());
            } else if (parameter != null) {
                draft.attempt(rule, property, () -> parameters.put(parameter, SimpleRule.value(property)));
            }
        }
        String decision = decision(rule).isEmpty() && isNegated(rule) ? "accept" : decision(rule);
        if (kind(rule).equals("MatchesListRegex") && rule.items("regexList").isEmpty()) {
            return isNegated(rule) ? List.of(entry(decision, "", false, Map.of())) : List.of();
        }
        return List.of(entry(twin.name(), decision, isNegated(rule), parameters));
    }

    private List<Map<String, Object>> prefixed(Bean rule) {
        draft.allowOnly(
                rule,
                Stream.concat(
                                COMMON.stream(),
                                Stream.of(
                                        "seedsAsSurtPrefixes",
                                        "surtsSource",
                                        "surtsSourceFile",
                                        "surtsDumpFile",
                                        "alsoCheckVia",
                                        "seeds"))
                        .toList());
        rule.find("surtsDumpFile").ifPresent(dump -> draft.note(rule, dump, "no such file is written"));
        rule.find("alsoCheckVia")
                .ifPresent(via ->
                        draft.attempt(rule, via, () -> Mapping.only("false").apply(rule, via, draft)));
        String decision = decision(rule).isEmpty() ? "accept" : decision(rule);
        boolean negated = isNegated(rule);
        List<Map<String, Object>> entries = new ArrayList<>();
        if (rule.flag("seedsAsSurtPrefixes", true)) {
            String type = SCOPE_TYPES.getOrDefault(kind(rule), "");
            if (!draft.values.getOrDefault("scope.type", type).equals(type)) {
                throw Draft.untranslatable("a second way of turning seeds into prefixes");
            }
            draft.set("scope.type", type, rule.line());
            entries.add(
                    entry("seed-prefixes", negated || decision.equals("reject") ? decision : "", negated, Map.of()));
        } else if (!negated && decision.equals("accept") && "page".equals(draft.values.get("scope.type"))) {
            entries.add(entry("seed-prefixes", "", false, Map.of()));
        }
        if (!negated && decision.equals("reject")) {
            entries.add(entry("rejected-prefixes", "", false, Map.of()));
        }
        List<String> prefixes = prefixes(rule);
        if (!prefixes.isEmpty()) {
            if (!kind(rule).equals("SurtPrefixed") || (negated && !entries.isEmpty())) {
                throw Draft.untranslatable("a list of prefixes in this rule");
            }
            entries.add(entry("surt-prefixed", decision, negated, Map.of("prefixes", prefixes)));
        }
        return negated && entries.isEmpty() ? List.of(entry(decision, "", false, Map.of())) : entries;
    }

    private List<String> prefixes(Bean rule) {
        return Stream.of("surtsSource", "surtsSourceFile")
                .flatMap(name -> rule.find(name).stream())
                .map(property -> TextSource.of(property, draft))
                .flatMap(
                        source -> TextSource.words(source.path().map(this::read).orElse(source.text())))
                .filter(word -> !word.startsWith("-"))
                .map(word -> word.replaceFirst("^\\+", ""))
                .toList();
    }

    private String read(String path) {
        try {
            return files.read(path);
        } catch (IOException e) {
            throw new IllegalArgumentException("its file " + path + " cannot be read", e);
        }
    }

    private static String decision(Bean rule) {
        String decision = rule.text("decision", "").toLowerCase(Locale.ROOT);
        if (!List.of("", "accept", "reject", "none").contains(decision)) {
            throw new IllegalArgumentException("the decision of " + rule.name() + " must be ACCEPT, REJECT or NONE");
        }
        return decision;
    }

    private static String kind(Bean rule) {
        return NEGATION.matcher(rule.type().replaceFirst("DecideRule$", "")).replaceFirst("");
    }

    private static boolean isNegated(Bean rule) {
        return NEGATION.matcher(rule.type()).find();
    }
}
