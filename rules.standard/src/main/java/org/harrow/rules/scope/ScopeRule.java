package org.harrow.rules.scope;

import java.util.Objects;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Visit;
import org.jspecify.annotations.Nullable;

/** A rule that consults the job's {@link Scope}. */
abstract class ScopeRule implements DecideRule {
    private volatile @Nullable Scope scope;

    @Override
    public void start(JobContext job) {
        scope = Scope.of(job);
    }

    Scope scope() {
        return Objects.requireNonNull(scope, "the rule has not been started");
    }

    boolean isViaInScope(Visit visit) {
        return visit.candidate().via().filter(scope()::covers).isPresent();
    }
}
