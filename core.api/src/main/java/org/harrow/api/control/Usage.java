package org.harrow.api.control;

import java.util.ArrayList;
import java.util.List;

/**
 * How a {@link Command} is called. Immutable.
 *
 * @param name lowercase words and dashes
 * @param onJob whether it works on one job, which the face picks: by name in the shell, by {@code --out DIR} on the
 *     command line. There it runs inside the process that has the job, if one does.
 */
public record Usage(String name, String summary, boolean onJob, List<Parameter> parameters) {
    /** How a parameter is written. */
    public enum Kind {
        /** One positional value. */
        REQUIRED,
        /** One positional value, or none. */
        OPTIONAL,
        /** All remaining positional values. */
        REST,
        /** {@code --name VALUE}, which may be repeated. */
        OPTION,
        /** {@code --name}. */
        FLAG
    }

    /** One argument of a command. */
    public record Parameter(Kind kind, String name, String description) {}

    public static Usage of(String name, String summary) {
        return new Usage(name, summary, false, List.of());
    }

    public static Usage onJob(String name, String summary) {
        return new Usage(name, summary, true, List.of());
    }

    public Usage with(Kind kind, String parameter, String description) {
        List<Parameter> longer = new ArrayList<>(parameters);
        longer.add(new Parameter(kind, parameter, description));
        return new Usage(name, summary, onJob, List.copyOf(longer));
    }
}
