package org.harrow.engine.links;

import static java.util.Objects.requireNonNull;

import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.engine.chain.Chains;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** The disposition chain's step that sends outlinks through the candidate chain, and queues those that pass. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "candidates", stage = Stage.CANDIDATES, required = true, bounded = true)
public final class CandidatesStep implements Processor {
    private @Nullable LinkRouter router;

    @Override
    public void start(JobContext job) {
        router = job.shared(LinkRouter.class, () -> {
            throw new IllegalStateException("it runs only in the engine of its own bundle");
        });
    }

    @Override
    public Verdict process(Visit visit) {
        requireNonNull(router).routeOutlinks(Chains.entered(), visit, visit.memo(Routing.class, Routing::new));
        return Verdict.PROCEED;
    }
}
