package org.harrow.rules.traps;

import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rejects paths such as {@code /a/b/a/b/a/b/}, which a relative link makes on a server that answers anything. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "repeating-path", stage = Stage.RESTRICT, bounded = true)
public final class RepeatingPathRule extends PathTrapRule {
    private static final Setting<Integer> MAX_REPETITIONS = Setting.of(
            "scope.max-path-repetitions",
            SettingType.range(1, 1000),
            "2",
            "How often in a row a folder, or a run of folders, may occur in a path. Numbers may repeat, as they do in"
                    + " dates and map tiles.");

    /** The most folders in a run that is looked for; this keeps the time linear. */
    private static final int MAX_RUN = 16;

    public RepeatingPathRule() {
        super("a repeating path", MAX_REPETITIONS);
    }

    @Override
    boolean exceeds(String path, int limit) {
        for (int start = 0; start >= 0; start = path.indexOf('/', start + 1)) {
            int end = path.indexOf('/', start + 1);
            for (int folders = 1; folders <= MAX_RUN && end >= 0; folders++) {
                // Moved on by its own length, a repeating run lies on itself, closing slash included.
                int rest = (end - start) * limit + 1;
                if (end + rest > path.length()) {
                    break;
                }
                if (path.regionMatches(start, path, end, rest) && !isNumbers(path.substring(start, end))) {
                    return true;
                }
                end = path.indexOf('/', end + 1);
            }
        }
        return false;
    }

    private static boolean isNumbers(String run) {
        return run.length() > 1 && run.chars().allMatch(c -> c == '/' || Character.isDigit(c));
    }
}
