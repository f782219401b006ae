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

/** Accepts what a few hops other than links lead to, on any host. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "transclusion", stage = Stage.ADMIT, automatic = false, bounded = true)
public final class TransclusionRule implements DecideRule {
    private static final Setting<Long> MAX_HOPS = Setting.of(
            "rules.transclusion.max-trans-hops",
            SettingType.COUNT,
            "2",
            "As in Heritrix, how many hops since the last link are accepted on any host. Redirects do not count.");
    private static final Setting<Long> MAX_GUESSES = Setting.of(
            "rules.transclusion.max-speculative-hops",
            SettingType.COUNT,
            "1",
            "How many of those hops may be guesses.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(MAX_HOPS, MAX_GUESSES);
    }

    @Override
    public Decision decide(Visit visit) {
        String letters = visit.candidate().hops().letters();
        int start = letters.length();
        int counted = 0;
        int guesses = 0;
        while (start > 0 && "LSM".indexOf(letters.charAt(start - 1)) < 0) {
            char hop = letters.charAt(--start);
            counted += hop == 'R' ? 0 : 1;
            guesses += hop == 'X' ? 1 : 0;
        }
        return start < letters.length()
                        && counted <= visit.settings().get(MAX_HOPS)
                        && guesses <= visit.settings().get(MAX_GUESSES)
                ? Decision.ACCEPT
                : Decision.NONE;
    }
}
