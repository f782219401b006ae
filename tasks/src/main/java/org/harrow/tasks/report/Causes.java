package org.harrow.tasks.report;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;

/** Failures in words for the operator. */
public final class Causes {
    private static final int MAX_DEPTH = 20;

    private Causes() {}

    /** One line. Of the libraries' layers of exceptions, the innermost from the database driver says most. */
    public static String of(Throwable failure) {
        Throwable telling = failure;
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_DEPTH; depth++, cause = cause.getCause()) {
            if (cause instanceof SQLException) {
                telling = cause;
            }
        }
        String message = Objects.toString(telling.getMessage(), "").strip().replaceAll("\\s*\\n\\s*", "; ");
        boolean selfExplaining = telling instanceof SQLException
                || telling instanceof RefusedException
                || List.of(IOException.class, IllegalArgumentException.class).contains(telling.getClass());
        String kind = telling.getClass().getSimpleName();
        return Printable.line(message.isEmpty() ? kind : selfExplaining ? message : kind + ": " + message);
    }
}
