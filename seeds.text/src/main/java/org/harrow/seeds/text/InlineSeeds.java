package org.harrow.seeds.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** The seeds that job.yaml or the command line spells out. */
final class InlineSeeds {
    private static final Pattern USERINFO = Pattern.compile("^(\\s*(?i:https?://))[^/?#]*@");

    /** Items stay as written, so that {@link TextSeeds#check} can report every bad one and not only the first. */
    static final Setting<List<Object>> URLS = Setting.of(
            "seeds.urls",
            SettingType.structured("URL, scope directive, or map with url and options", item -> item)
                    .maskedBy(InlineSeeds::masked)
                    .list(),
            "",
            "Seeds. Each is a URL, a scope directive (+prefix or -prefix), or a map with url and any of priority, force,"
                    + " scope, budget, max_hops, robots, sheet and source; its other keys become attributes.");

    private InlineSeeds() {}

    /** Reads one item, or throws IllegalArgumentException with words for the operator. */
    static Entry parse(Object item) {
        Map<String, String> columns = new LinkedHashMap<>(
                item instanceof String text
                        ? Map.of("url", text)
                        : SettingType.TEXT.map().parse(item));
        String url = columns.remove("url");
        if (url == null) {
            throw new IllegalArgumentException("a seed with options needs the key url");
        }
        return Entry.parse(url, URLS.key(), columns);
    }

    private static Object masked(Object item) {
        if (item instanceof Map<?, ?> map) {
            Map<Object, Object> masked = new LinkedHashMap<>(map);
            masked.computeIfPresent("url", (_, url) -> masked(url));
            return masked;
        }
        return item instanceof String text ? USERINFO.matcher(text).replaceFirst("$1" + Secret.MASK + "@") : item;
    }
}
