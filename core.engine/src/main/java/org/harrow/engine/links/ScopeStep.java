package org.harrow.engine.links;

import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.RuleSequence;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** The candidate chain's first step: only what the scope's rules accept goes on. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "scope", stage = Stage.SCOPE, required = true, bounded = true)
public final class ScopeStep implements Processor {
    @Override
    public Verdict process(Visit visit) {
        RuleSequence.Ruling ruling = Chains.entered().scope().decide(visit);
        if (ruling.decision() == Decision.ACCEPT) {
            return Verdict.PROCEED;
        }
        return ruling.failure().isEmpty()
                ? visit.miss(ruling.status(visit), ruling.reason(visit))
                : visit.missForNow(Status.OUT_OF_SCOPE, ruling.reason(visit));
    }
}
