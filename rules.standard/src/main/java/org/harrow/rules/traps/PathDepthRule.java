package org.harrow.rules.traps;

import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rejects paths with too many segments. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "path-depth", stage = Stage.RESTRICT, bounded = true)
public final class PathDepthRule extends PathTrapRule {
    private static final Setting<Integer> MAX_DEPTH = Setting.of(
            "scope.max-path-depth", SettingType.range(1, WebUrl.MAX_LENGTH), "20", "How many slashes a path may have.");

    public PathDepthRule() {
        super("a path that is too deep", MAX_DEPTH);
    }

    @Override
    boolean exceeds(String path, int limit) {
        int slashes = 0;
        for (int i = 0; i < path.length(); i++) {
            slashes += path.charAt(i) == '/' ? 1 : 0;
        }
        return slashes > limit;
    }
}
