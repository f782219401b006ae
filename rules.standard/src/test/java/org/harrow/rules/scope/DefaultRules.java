package org.harrow.rules.scope;

import java.io.IOException;
import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Visit;
import org.harrow.rules.traps.PathDepthRule;
import org.harrow.rules.traps.RepeatingPathRule;
import org.harrow.testkit.TestJob;

/** The default rules in the engine's order, started in a job. */
record DefaultRules(TestJob job, SeedPrefixesRule seeds, List<DecideRule> rules) {
    static DefaultRules start(TestJob job) throws IOException {
        SeedPrefixesRule seeds = new SeedPrefixesRule();
        List<DecideRule> rules = List.of(
                new EmbedsRule(),
                new SitemapsRule(),
                new LinkedDocumentsRule(),
                seeds,
                new MaxHopsRule(),
                new MaxRedirectsRule(),
                new PathDepthRule(),
                new RepeatingPathRule(),
                new ExcludeRule(),
                new RejectedPrefixesRule(),
                new PrerequisitesRule(),
                new SchemesRule());
        for (DecideRule rule : rules) {
            job.start(rule);
        }
        return new DefaultRules(job, seeds, rules);
    }

    boolean accepts(Candidate candidate) {
        try (Visit visit = new Visit(candidate, job.settings(), job.jobDirectory())) {
            return rules.stream()
                            .map(rule -> rule.decide(visit))
                            .reduce(Decision.NONE, (last, next) -> next == Decision.NONE ? last : next)
                    == Decision.ACCEPT;
        }
    }
}
