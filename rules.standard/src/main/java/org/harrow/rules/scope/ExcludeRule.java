package org.harrow.rules.scope;

import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.rules.Restriction;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rejects what the operator's patterns match. It follows Harrow's own limits, so that it is the reason given. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(
        name = "exclude",
        stage = Stage.RESTRICT,
        after = {"max-hops", "path-depth", "repeating-path"},
        bounded = true)
public final class ExcludeRule implements Restriction {
    private static final Setting<List<Regex>> EXCLUDE = Setting.of(
            "scope.exclude",
            SettingType.REGEX.list(),
            "",
            "Regular expressions for URLs to leave out, embeds and redirect targets included. One need only be found"
                    + " somewhere in the URL, as that is requested: with spaces and accents percent-encoded.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(EXCLUDE);
    }

    @Override
    public Optional<String> objection(Visit visit) {
        for (Regex pattern : visit.settings().get(EXCLUDE)) {
            if (pattern.isFoundIn(visit.url().toString())) {
                return Optional.of("scope.exclude has '" + pattern + "'");
            }
        }
        return Optional.empty();
    }
}
