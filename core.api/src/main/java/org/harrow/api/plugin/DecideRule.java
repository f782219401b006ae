package org.harrow.api.plugin;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * One voice on whether a URI is in scope, or whether a processor should see it. In a sequence of rules the last answer
 * other than NONE wins. A rule that throws or hangs rejects the URI. Many threads call it at once, for every new link.
 */
@ConsumerType
public interface DecideRule extends JobService {
    /** Looks at the visit and leaves it unchanged. It has a capture only where the rule guards a later processor. */
    Decision decide(Visit visit);

    /** Why the rule answered as it did, such as the pattern that matched; empty when its name says it all. */
    default String explain(Visit visit) {
        return "";
    }

    /** The {@link Status} for a link. Asked only when this rule has had the last word, and keeps it out of the scope. */
    default int rejectionStatus(Visit visit) {
        return Status.OUT_OF_SCOPE;
    }
}
