package org.harrow.api.control;

import java.util.ArrayList;
import java.util.List;

/**
 * How a {@link Command} is called. Immutable.
 *
 * @param name lowercase words and dashes
 * @param onJob whether it works on one job, which the face picks: by name in the shell, by {@code --out DIR} on the
 *     command line. There it runs inside the process that has the job, if one does.
 * @param web whether the console and its API offer it
 */
public record Usage(String name, String summary, boolean onJob, List<Parameter> parameters, Web web) {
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

    /** A web user is not trusted with the machine's files or with running code, so a command has to opt in. */
    public enum Web {
        HIDDEN,
        /** It changes nothing, so a link may run it. */
        READS,
        CHANGES
    }

    /** What a parameter's values are, as far as that decides what a web user may give. */
    public enum Holds {
        TEXT,
        /** A path, or anything else that only the machine's own operator may give. */
        LOCAL,
        /** A job's settings as {@code KEY=VALUE}; privileged ones are refused. */
        ASSIGNMENTS,
        /** The key of a job's setting, whose value is in the parameter that holds {@link #VALUE}. */
        KEY,
        VALUE
    }

    /** One argument of a command. */
    public record Parameter(Kind kind, String name, String description, Holds holds) {
        public Parameter(Kind kind, String name, String description) {
            this(kind, name, description, Holds.TEXT);
        }
    }

    public Usage(String name, String summary, boolean onJob, List<Parameter> parameters) {
        this(name, summary, onJob, parameters, Web.HIDDEN);
    }

    public static Usage of(String name, String summary) {
        return new Usage(name, summary, false, List.of());
    }

    public static Usage onJob(String name, String summary) {
        return new Usage(name, summary, true, List.of());
    }

    public Usage with(Kind kind, String parameter, String description) {
        return with(kind, parameter, description, Holds.TEXT);
    }

    public Usage with(Kind kind, String parameter, String description, Holds holds) {
        List<Parameter> longer = new ArrayList<>(parameters);
        longer.add(new Parameter(kind, parameter, description, holds));
        return new Usage(name, summary, onJob, List.copyOf(longer), web);
    }

    /** Offers the command on the web. Every parameter that is more than {@link Holds#TEXT} must say so. */
    public Usage onWeb(Web how) {
        return new Usage(name, summary, onJob, parameters, how);
    }
}
