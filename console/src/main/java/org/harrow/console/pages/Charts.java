package org.harrow.console.pages;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import org.harrow.api.settings.Quantities;
import org.harrow.console.data.Data;

/** The shapes of the charts, for an SVG that is 100 units wide and high. */
final class Charts {
    private Charts() {}

    static List<Map<String, Object>> ofRates(List<Map<String, Object>> rates) {
        return List.of(
                line(
                        "URLs per second",
                        rates,
                        "urls-per-second",
                        rate -> rate < 100
                                ? String.format(Locale.ROOT, "%.1f", rate)
                                : Templates.count(Math.round(rate))),
                line("Bytes per second", rates, "bytes-per-second", rate -> Quantities.formatSize(Math.round(rate))));
    }

    /** The counts, commonest first, each with the width of its bar. */
    static List<Map<String, Object>> ofStatuses(List<Map<String, Object>> counts) {
        List<Map<String, Object>> bars = counts.stream().limit(7).toList();
        for (Map<String, Object> bar : bars) {
            bar.put(
                    "width",
                    Math.max(1, Math.round(100 * Data.number(bar, "urls") / Data.number(bars.getFirst(), "urls"))));
            StatusWords.add(bar, "status");
        }
        return bars;
    }

    private static Map<String, Object> line(
            String label, List<Map<String, Object>> rates, String key, DoubleFunction<String> format) {
        if (rates.size() < 2) {
            return Data.of("label", label, "points", "", "latest", "");
        }
        double peak =
                rates.stream().mapToDouble(rate -> Data.number(rate, key)).max().orElseThrow();
        long start = millis(rates.getFirst());
        long span = Math.max(1, millis(rates.getLast()) - start);
        String points = rates.stream()
                .map(rate -> String.format(
                        Locale.ROOT,
                        "%.1f,%.1f",
                        100.0 * (millis(rate) - start) / span,
                        100 - (peak == 0 ? 0 : 96 * Data.number(rate, key) / peak)))
                .collect(Collectors.joining(" "));
        return Data.of(
                "label",
                label,
                "points",
                points,
                "peak",
                format.apply(peak),
                "latest",
                format.apply(Data.number(rates.getLast(), key)),
                "span",
                Quantities.formatDuration(Duration.ofMillis(span)));
    }

    private static long millis(Map<String, Object> rate) {
        return Instant.parse(String.valueOf(rate.get("time"))).toEpochMilli();
    }
}
