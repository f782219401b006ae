package org.harrow.rules.scope;

import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Accepts what must be fetched before something else can be: DNS records, robots.txt, a login. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "prerequisites", stage = Stage.OVERRULE, before = "schemes", bounded = true)
public final class PrerequisitesRule implements DecideRule {
    @Override
    public Decision decide(Visit visit) {
        return visit.candidate().hops().endsWith(Hop.PREREQUISITE) ? Decision.ACCEPT : Decision.NONE;
    }
}
