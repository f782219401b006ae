package org.harrow.api.plugin;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;

/**
 * A starting point, and the options that hold for every URL discovered from it. Immutable.
 *
 * @param source where it came from, such as a file's name or a tag; a whole source can be withdrawn
 * @param priority higher is fetched sooner among the pages of a host; see {@link Candidate#MAX_PRIORITY}
 * @param force whether to fetch it even if it is a seed already
 * @param sheet the name of a sheet to apply, or ""
 * @param overrides settings of its own, by key, such as {@code scope.type}; they win over sheets
 * @param attributes the operator's own labels, such as {@code site_id}
 */
public record Seed(
        WebUrl url,
        String source,
        int priority,
        boolean force,
        String sheet,
        Map<String, String> overrides,
        Map<String, String> attributes) {

    /** The column names that {@link #withColumn} reads as settings, with their keys. */
    private static final Map<String, String> SETTING_COLUMNS = Map.of(
            "scope", "scope.type",
            "max_hops", "scope.max-hops",
            "budget", "limits.pages-per-seed",
            "robots", "robots.policy");

    private static final SettingType<Integer> PRIORITY =
            SettingType.range(-Candidate.MAX_PRIORITY, Candidate.MAX_PRIORITY);

    public Seed {
        url = url.withoutFragment();
        overrides = Map.copyOf(overrides);
        attributes = Map.copyOf(attributes);
    }

    public static Seed of(WebUrl url, String source) {
        return new Seed(url, source, 0, false, "", Map.of(), Map.of());
    }

    /**
     * This seed with one cell of a table's row applied. The columns {@code priority}, {@code force}, {@code scope},
     * {@code budget}, {@code max_hops}, {@code robots}, {@code sheet} and {@code source} set options; any other is an
     * attribute. An empty cell changes nothing.
     *
     * @throws IllegalArgumentException if the value does not suit the column
     */
    public Seed withColumn(String column, String cell) {
        String value = cell.strip();
        if (value.isEmpty()) {
            return this;
        }
        String name = column.strip().toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
        String key = SETTING_COLUMNS.get(name);
        return switch (name) {
            case "source" -> new Seed(url, value, priority, force, sheet, overrides, attributes);
            case "priority" -> new Seed(url, source, PRIORITY.parse(whole(value)), force, sheet, overrides, attributes);
            case "force" -> new Seed(url, source, priority, isTrue(value), sheet, overrides, attributes);
            case "sheet" -> new Seed(url, source, priority, force, value, overrides, attributes);
            default ->
                key != null
                        ? new Seed(url, source, priority, force, sheet, plus(overrides, key, whole(value)), attributes)
                        : new Seed(
                                url,
                                source,
                                priority,
                                force,
                                sheet,
                                overrides,
                                plus(attributes, column.strip(), value));
        };
    }

    /** Spreadsheets and databases write 5 as 5.0 or 5.00. With three zeros it may mean 5,000, so that stays an error. */
    private static String whole(String value) {
        return value.endsWith(".0") || value.endsWith(".00") ? value.substring(0, value.lastIndexOf('.')) : value;
    }

    private static boolean isTrue(String value) {
        return switch (value) {
            case "1", "t" -> true;
            case "0", "f" -> false;
            default -> SettingType.BOOLEAN.parse(value);
        };
    }

    private static Map<String, String> plus(Map<String, String> map, String key, String value) {
        Map<String, String> larger = new HashMap<>(map);
        larger.put(key, value);
        return larger;
    }
}
