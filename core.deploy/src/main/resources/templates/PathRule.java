package org.example.plugin;

import java.util.List;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Keeps the crawl away from some paths. Many threads call it at once, for every new link, so keep it quick. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "{{name}}", stage = Stage.RESTRICT)
public class PathRule implements DecideRule {
    static final Setting<Regex> AVOID =
            Setting.of("{{name}}.avoid", SettingType.REGEX, "/logout", "Paths in which this is found are left out.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(AVOID);
    }

    @Override
    public Decision decide(Visit visit) {
        // NONE leaves the other rules' answer as it is. ACCEPT would bring the URL into scope, wherever it is.
        return visit.settings().get(AVOID).isFoundIn(visit.url().path()) ? Decision.REJECT : Decision.NONE;
    }
}
