package org.harrow.engine.chain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.config.Sheet;
import org.harrow.engine.state.LruCache;

/** Finds the settings for a URI. They are made once for each combination of sheets and seed options. */
final class SheetOverlay {
    /** A sheet that is ready to use. */
    record Layer(Sheet sheet, Map<String, Object> values, RuleSequence rules) {}

    private record Combination(List<Integer> layers, Map<String, String> seedOptions) {}

    private final Settings base;
    private final Path scratchDirectory;
    private final List<Layer> layers;
    private final Map<String, List<Integer>> byPrefix = new HashMap<>();
    private final Set<Integer> prefixLengths = new TreeSet<>();
    private final List<Integer> byRule = new ArrayList<>();
    private final Map<String, List<Integer>> byName = new TreeMap<>();
    private final LruCache<Combination, Settings> made = new LruCache<>(1024);

    SheetOverlay(Settings base, List<Layer> layers, Path scratchDirectory) {
        this.base = base;
        this.layers = layers;
        this.scratchDirectory = scratchDirectory;
        for (int index = 0; index < layers.size(); index++) {
            Sheet sheet = layers.get(index).sheet;
            for (String prefix : sheet.prefixes()) {
                byPrefix.computeIfAbsent(prefix, _ -> new ArrayList<>()).add(index);
                prefixLengths.add(prefix.length());
            }
            if (!sheet.rules().isEmpty()) {
                byRule.add(index);
            }
            if (!sheet.name().isEmpty()) {
                byName.computeIfAbsent(sheet.name(), _ -> new ArrayList<>()).add(index);
            }
        }
    }

    Set<String> names() {
        return byName.keySet();
    }

    Settings settingsFor(Candidate candidate) {
        if (layers.isEmpty() && candidate.seed().overrides().isEmpty()) {
            return base;
        }
        List<Integer> applied = new ArrayList<>();
        if (!byPrefix.isEmpty()) {
            String surt = Surt.of(asWebAddress(candidate.url()));
            for (int length : prefixLengths) {
                if (length <= surt.length()) {
                    applied.addAll(byPrefix.getOrDefault(surt.substring(0, length), List.of()));
                }
            }
        }
        for (int index : byRule) {
            try (Visit visit = new Visit(candidate, base, scratchDirectory)) {
                if (layers.get(index).rules.decide(visit).decision() == Decision.ACCEPT) {
                    applied.add(index);
                }
            }
        }
        applied.addAll(byName.getOrDefault(candidate.seed().sheet(), List.of()));
        return made.get(new Combination(applied, candidate.seed().overrides()), this::combine);
    }

    /** A host's lookup falls under the sheets of its home page. */
    private static WebUrl asWebAddress(WebUrl url) {
        return url.scheme().equals("dns")
                ? WebUrl.tryParse("http://" + url.host() + "/").orElse(url)
                : url;
    }

    private Settings combine(Combination combination) {
        Map<String, Object> values = new HashMap<>();
        combination.layers.forEach(index -> values.putAll(layers.get(index).values));
        values.putAll(combination.seedOptions);
        return base.with(values);
    }
}
