package org.harrow.rules.scope;

import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.rules.Restriction;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rejects what is too many clicks from its seed. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "max-hops", stage = Stage.RESTRICT, bounded = true)
public final class MaxHopsRule implements Restriction {
    private static final Setting<Optional<Long>> MAX_HOPS = Setting.of(
            "scope.max-hops",
            SettingType.COUNT.optional(),
            "",
            "How many links from its seed a page may be; no limit if empty. Embeds and redirects do not count, so 0"
                    + " captures each seed whole. A page that a sitemap names is 3 hops away, by way of robots.txt.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(MAX_HOPS);
    }

    @Override
    public Optional<String> objection(Visit visit) {
        Optional<Long> limit = visit.settings().get(MAX_HOPS);
        Candidate candidate = visit.candidate();
        // These belong to a page that has passed.
        if (limit.isEmpty() || candidate.hops().endsWith(Hop.REDIRECT) || EmbedsRule.isEmbed(candidate)) {
            return Optional.empty();
        }
        long hops = candidate.hops().dropped()
                + candidate
                        .hops()
                        .letters()
                        .chars()
                        .filter(letter -> "EIR".indexOf(letter) < 0)
                        .count();
        return limit.filter(max -> hops > max).map(max -> hops + " hops from its seed, and scope.max-hops is " + max);
    }
}
