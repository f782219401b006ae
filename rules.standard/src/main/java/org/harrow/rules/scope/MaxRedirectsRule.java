package org.harrow.rules.scope;

import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.rules.Restriction;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Ends a chain of redirects that goes on and on. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "max-redirects", stage = Stage.RESTRICT, bounded = true)
public final class MaxRedirectsRule implements Restriction {
    private static final Setting<Integer> MAX_REDIRECTS = Setting.of(
            "scope.max-redirects",
            SettingType.range(0, 49),
            "20",
            "How many redirects in a row are followed. Browsers follow 20.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(MAX_REDIRECTS);
    }

    @Override
    public Optional<String> objection(Visit visit) {
        int limit = visit.settings().get(MAX_REDIRECTS);
        return visit.candidate().hops().trailingRedirects() > limit
                ? Optional.of("more than " + limit + " redirects in a row (scope.max-redirects)")
                : Optional.empty();
    }
}
