package org.harrow.rules.scope;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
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

/** Rejects what no fetcher can fetch. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "schemes", stage = Stage.OVERRULE, bounded = true)
public final class SchemesRule implements Restriction {
    private static final Setting<List<String>> SCHEMES = Setting.of(
            "scope.other-schemes",
            SettingType.scalar("scheme", text -> text.strip().toLowerCase(Locale.ROOT))
                    .list(),
            "",
            "Schemes to let through besides http and https, for a plug-in that fetches them.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(SCHEMES);
    }

    @Override
    public Optional<String> objection(Visit visit) {
        String scheme = visit.url().scheme();
        boolean fetchable = visit.url().isHttp()
                || (scheme.equals("dns") && visit.candidate().hops().endsWith(Hop.PREREQUISITE))
                || visit.settings().get(SCHEMES).contains(scheme);
        return fetchable ? Optional.empty() : Optional.of(scheme + ": URLs are not fetched");
    }
}
