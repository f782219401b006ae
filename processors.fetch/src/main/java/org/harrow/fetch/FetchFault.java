package org.harrow.fetch;

import java.util.Objects;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;

/** Why a fetch brought no response, in words for the operator. A fault of the crawler's own disk is never one. */
public final class FetchFault extends Exception {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;
    private final boolean temporary;

    private FetchFault(int status, String reason, boolean temporary) {
        super(reason, null, false, false);
        this.status = status;
        this.reason = reason;
        this.temporary = temporary;
    }

    /** A fault that another attempt would meet again. */
    public static FetchFault forGood(int status, String reason) {
        return new FetchFault(status, reason, false);
    }

    public static FetchFault forNow(int status, String reason) {
        return new FetchFault(status, reason, true);
    }

    public static FetchFault cancelled() {
        return forNow(Status.CONNECTION_LOST, "the fetch was cancelled");
    }

    /** The words of the innermost cause, which libraries tend to wrap in their own class names. */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && root.getCause().getMessage() != null) {
            root = root.getCause();
        }
        return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }

    /** Why a prerequisite gave nothing of use. */
    public static String causeOf(Visit prerequisite) {
        if (prerequisite.outcome() instanceof Outcome.Missed missed) {
            return missed.reason();
        }
        boolean cut = prerequisite.capture().flatMap(Capture::truncation).isPresent();
        return "the server answered " + prerequisite.status() + (cut ? ", but did not finish its response" : "");
    }

    public boolean isTemporary() {
        return temporary;
    }

    public Verdict reportOn(Visit visit) {
        return temporary ? visit.missForNow(status, reason) : visit.miss(status, reason);
    }
}
