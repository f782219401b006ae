package org.harrow.heritrix.translate;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.harrow.heritrix.beans.Property;
import org.harrow.heritrix.beans.Value;

/**
 * A decide rule that has a twin among Harrow's.
 *
 * @param parameters Harrow's by Heritrix's
 */
record SimpleRule(String name, Map<String, String> parameters) {
    private static final Map<String, String> REGEX = Map.of("regex", "regex");

    private static final Map<String, SimpleRule> BY_TYPE = Map.ofEntries(
            twin("Accept", "accept", Map.of()),
            twin("Reject", "reject", Map.of()),
            twin("SeedAccept", "seed-accept", Map.of()),
            twin("PrerequisiteAccept", "prerequisites", Map.of()),
            twin("HasVia", "has-via", Map.of()),
            twin("HopCrossesAssignmentLevelDomain", "hop-crosses-assignment-level-domain", Map.of()),
            twin("SchemeNotInSet", "schemes", Map.of()),
            twin("TooManyHops", "too-many-hops", Map.of("maxHops", "max-hops")),
            twin(
                    "Transclusion",
                    "transclusion",
                    Map.of("maxTransHops", "max-trans-hops", "maxSpeculativeHops", "max-speculative-hops")),
            twin("PathologicalPath", "repeating-path", Map.of("maxRepetitions", "max-path-repetitions")),
            twin("TooManyPathSegments", "path-depth", Map.of("maxPathDepth", "max-path-depth")),
            twin("MatchesRegex", "matches-regex", REGEX),
            twin("HopsPathMatchesRegex", "hops-path-matches-regex", REGEX),
            twin("ClassKeyMatchesRegex", "class-key-matches-regex", REGEX),
            twin("ContentTypeMatchesRegex", "content-type-matches-regex", REGEX),
            twin("FetchStatusMatchesRegex", "fetch-status-matches-regex", REGEX),
            twin("MatchesListRegex", "matches-list-regex", Map.of("regexList", "regexes", "listLogicalOr", "all")),
            twin("MatchesFilePattern", "matches-file-pattern", Map.of("usePreset", "preset")),
            twin("ViaSurtPrefixed", "via-surt-prefixed", Map.of("surtPrefixes", "prefixes")),
            twin("SourceSeed", "source-seed", Map.of("sourceSeeds", "seeds")),
            twin("IpAddressSet", "ip-address-set", Map.of("ipAddresses", "addresses")),
            twin("FetchStatus", "fetch-status", Map.of("statusCodes", "codes")),
            twin("MatchesStatusCode", "matches-status-code", Map.of("lowerBound", "min", "upperBound", "max")),
            twin(
                    "ResourceLongerThan",
                    "resource-longer-than",
                    Map.of("contentLengthThreshold", "size", "useHeaderLength", "use-header")));

    /** By the class's name without "DecideRule" or a negation. */
    static Optional<SimpleRule> of(String kind) {
        return Optional.ofNullable(BY_TYPE.get(kind));
    }

    /** Whether its parameters are settings that a sheet or an operator may want to change. */
    boolean countsHops() {
        return name.equals("too-many-hops") || name.equals("transclusion");
    }

    String settingKey(String parameter) {
        return "rules." + name + "." + parameter;
    }

    static Object value(Property property) {
        return switch (property.name()) {
            case "listLogicalOr" -> String.valueOf(!property.flag());
            case "usePreset" -> property.text().toLowerCase(Locale.ROOT);
            case "contentLengthThreshold" -> String.valueOf(Math.max(0, property.number()));
            default -> property.value() instanceof Value.Items ? property.texts() : property.text();
        };
    }

    private static Map.Entry<String, SimpleRule> twin(String kind, String name, Map<String, String> parameters) {
        return Map.entry(kind, new SimpleRule(name, parameters));
    }
}
