package org.harrow.rules.scope;

import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rejects what the {@code -} directives of the seed lists cover. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "rejected-prefixes", stage = Stage.RESTRICT, after = "exclude", bounded = true)
public final class RejectedPrefixesRule extends ScopeRule {
    @Override
    public Decision decide(Visit visit) {
        return scope().isDirectedOut(visit.url()) ? Decision.REJECT : Decision.NONE;
    }

    @Override
    public String explain(Visit visit) {
        return scope().isDirectedOut(visit.url()) ? "a '-' line of a seed list covers it" : "";
    }
}
