package org.harrow.extract;

import java.io.IOException;

/** Ends the reading of a body at a limit. */
public final class LimitReachedException extends IOException {
    private static final long serialVersionUID = 1L;

    private final String limit;

    /** The limit's name goes into the URI's annotation. */
    public LimitReachedException(String limit) {
        super("reached the limit " + limit);
        this.limit = limit;
    }

    public String limit() {
        return limit;
    }
}
