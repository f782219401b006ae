package org.harrow.rules.scope;

import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Accepts the sitemaps of a host that is in scope, wherever they are kept. Their entries are judged like links. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "sitemaps", stage = Stage.ADMIT, bounded = true)
public final class SitemapsRule extends ScopeRule {
    /** The protocol has indexes of sitemaps; some sites have indexes of those. */
    private static final int MAX_NESTING = 5;

    @Override
    public Decision decide(Visit visit) {
        Candidate candidate = visit.candidate();
        if (!candidate.attributes().isSet(Attribute.SITEMAP)) {
            return Decision.NONE;
        }
        int nesting = nesting(candidate.hops());
        boolean wanted = nesting > 1
                || scope().touchesHost(candidate.url())
                || candidate.via().filter(scope()::touchesHost).isPresent();
        return wanted && nesting <= MAX_NESTING ? Decision.ACCEPT : Decision.NONE;
    }

    /** More than 1 for what an index names; that index has been accepted already. */
    private static int nesting(HopPath hops) {
        return (int) hops.letters()
                .chars()
                .skip(hops.letters().lastIndexOf(Hop.PREREQUISITE.letter()) + 1L)
                .filter(letter -> letter == Hop.SITEMAP.letter())
                .count();
    }
}
