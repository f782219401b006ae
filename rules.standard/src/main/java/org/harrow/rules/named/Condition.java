package org.harrow.rules.named;

import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Visit;

/** A rule that accepts what it matches, and otherwise has no opinion. */
interface Condition extends DecideRule {
    boolean matches(Visit visit);

    @Override
    default Decision decide(Visit visit) {
        return matches(visit) ? Decision.ACCEPT : Decision.NONE;
    }
}
