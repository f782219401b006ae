package org.harrow.rules.canonical;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.Extension;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rewrites the key by the operator's own pattern. */
@Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "replace-regex", automatic = false, bounded = true)
public final class RegexRewrite implements Canonicalizer {
    private static final Setting<Optional<Regex>> REGEX = Setting.of(
            "rules.replace-regex.regex",
            SettingType.REGEX.optional(),
            "",
            "What the canonicalizer replace-regex replaces, wherever it is found in a URL.");
    private static final Setting<String> REPLACEMENT = Setting.of(
            "rules.replace-regex.replacement",
            SettingType.TEXT,
            "",
            "What the canonicalizer replace-regex puts in its place; $1 is the first group.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(REGEX, REPLACEMENT);
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        Optional<Regex> regex = settings.get(REGEX);
        if (regex.isEmpty()) {
            return List.of(REGEX.key() + ": the canonicalizer needs a regular expression");
        }
        try {
            // A replacement is only read on a match, so this adds an alternative that matches.
            var _ = new Regex("|" + regex.get()).replaceAll("", settings.get(REPLACEMENT));
            return List.of();
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return List.of(REPLACEMENT.key() + ": " + e.getMessage());
        }
    }

    @Override
    public String canonicalize(String url, Settings settings) {
        return settings.get(REGEX)
                .map(regex -> regex.replaceAll(url, settings.get(REPLACEMENT)))
                .orElse(url);
    }
}
