package org.harrow.heritrix.rules;

import java.util.List;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Unlike max-hops, it counts hops of every kind. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "too-many-hops", stage = Stage.RESTRICT, automatic = false, bounded = true)
public final class TooManyHopsRule implements DecideRule {
    private static final Setting<Long> MAX_HOPS = Setting.of(
            "rules.too-many-hops.max-hops",
            SettingType.COUNT,
            "20",
            "As in Heritrix, a URI is rejected after more hops than this, embeds and redirects included.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(MAX_HOPS);
    }

    @Override
    public Decision decide(Visit visit) {
        return visit.candidate().hops().length() > visit.settings().get(MAX_HOPS) ? Decision.REJECT : Decision.NONE;
    }

    @Override
    public String explain(Visit visit) {
        return visit.candidate().hops().length() + " hops from its seed, and maxHops is "
                + visit.settings().get(MAX_HOPS);
    }
}
