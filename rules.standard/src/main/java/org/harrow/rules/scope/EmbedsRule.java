package org.harrow.rules.scope;

import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.rules.FileKind;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Accepts, on any host, what a page needs in order to be shown, and the targets of redirects. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "embeds", stage = Stage.ADMIT, bounded = true)
public final class EmbedsRule extends ScopeRule {
    private static final Setting<Integer> MAX_DEPTH = Setting.of(
            "scope.max-embed-depth",
            SettingType.range(0, 49),
            "4",
            "How many embeds in a row are followed outside the scope: a frame, its style sheet, an import and a font are"
                    + " 4. With 0, only embeds within the scope are fetched.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(MAX_DEPTH);
    }

    @Override
    public Decision decide(Visit visit) {
        HopPath hops = visit.candidate().hops();
        if (hops.endsWith(Hop.REDIRECT)) {
            return Decision.ACCEPT;
        }
        int maxDepth = visit.settings().get(MAX_DEPTH);
        return maxDepth > 0 && isEmbed(visit.candidate()) && (depth(hops) <= maxDepth || isViaInScope(visit))
                ? Decision.ACCEPT
                : Decision.NONE;
    }

    /** A guess counts only if its type says so: any other would lead the crawl to pages of other sites. */
    static boolean isEmbed(Candidate candidate) {
        HopPath hops = candidate.hops();
        return hops.endsWith(Hop.EMBED)
                || hops.endsWith(Hop.IMPLIED)
                || (hops.endsWith(Hop.GUESS) && FileKind.of(candidate.url()).isEmbeddable());
    }

    /** The hops since the last page, redirects apart. What a prerequisite embeds belongs to no page. */
    private static int depth(HopPath hops) {
        int depth = 0;
        for (int i = hops.letters().length() - 1; i >= 0; i--) {
            switch (hops.letters().charAt(i)) {
                case 'R' -> {}
                case 'E', 'I', 'X' -> depth++;
                case 'P' -> {
                    return Integer.MAX_VALUE;
                }
                default -> {
                    return depth;
                }
            }
        }
        return depth;
    }
}
