package org.harrow.rules;

import java.util.Optional;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Visit;

/** A rule that rejects where it has an objection, and otherwise has no opinion. */
public interface Restriction extends DecideRule {
    /** Why the URI is not wanted, in words for the operator. */
    Optional<String> objection(Visit visit);

    @Override
    default Decision decide(Visit visit) {
        return objection(visit).isPresent() ? Decision.REJECT : Decision.NONE;
    }

    @Override
    default String explain(Visit visit) {
        return objection(visit).orElse("");
    }
}
