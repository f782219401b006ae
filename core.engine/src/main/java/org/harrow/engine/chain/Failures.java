package org.harrow.engine.chain;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.state.StateFolder;

/** Words for what went wrong. */
public final class Failures {
    private Failures() {}

    /** One line about the innermost cause. */
    public static String describe(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; depth < 20 && cause.getCause() != null && !(cause instanceof RefusedException); depth++) {
            cause = cause.getCause();
        }
        String message = Objects.toString(cause.getMessage(), "");
        boolean selfExplaining = cause instanceof RefusedException
                || cause instanceof StateFolder.DamagedException
                || cause instanceof TimeoutException
                || List.of(IOException.class, IllegalStateException.class, IllegalArgumentException.class)
                        .contains(cause.getClass());
        String kind = cause.getClass().getSimpleName();
        return Printable.line(message.isEmpty() ? kind : selfExplaining ? message : kind + ": " + message);
    }
}
