package org.harrow.api.control;

import java.util.List;

/** A request that cannot be met, for reasons that the operator can act on. Faces show them without a stack trace. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RefusedException(String reason) {
        super(reason);
    }

    public RefusedException(String reason, Throwable cause) {
        super(reason, cause);
    }

    /** Several reasons, one to a line. */
    public RefusedException(List<String> reasons) {
        super(String.join("\n", reasons));
    }
}
