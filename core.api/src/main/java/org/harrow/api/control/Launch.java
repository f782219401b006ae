package org.harrow.api.control;

/**
 * How to launch a job. Immutable.
 *
 * @param checkpoint for {@link Mode#CHECKPOINT}: its name, or {@code latest}
 * @param leased whether the crawl runs under a lease that another container may take over. A container that starts does
 *     not continue such a crawl. The lease's next holder does, and finds it paused if it was.
 */
public record Launch(Mode mode, boolean paused, String checkpoint, boolean leased) {
    /** Which state the crawl starts from. */
    public enum Mode {
        /** Continues the latest launch, or starts the first. Refused if nothing is left. After a patch that was cut short, it only finishes that. */
        CONTINUE,
        /** Continues the latest launch if it has work left, else starts a new one. */
        CONTINUE_OR_NEW,
        /** Starts a new launch and reads the seeds again. */
        NEW,
        /** Starts a new launch from a checkpoint's state. */
        CHECKPOINT,
        /**
         * Reopens the latest launch, even a finished one, to fetch only what is then given to {@link Crawl#seeds()} and
         * what that leads to. URIs left in its queues stay there, and its page, byte and time limits do not apply.
         */
        PATCH
    }

    public Launch(Mode mode, boolean paused, String checkpoint) {
        this(mode, paused, checkpoint, false);
    }

    public static Launch of(Mode mode) {
        return new Launch(mode, false, "");
    }

    /** What a command's {@code --new}, {@code --checkpoint NAME} and {@code --paused} ask for. */
    public static Launch asAsked(Arguments arguments) {
        boolean paused = arguments.flag("paused");
        if (!arguments.flag("checkpoint")) {
            return new Launch(arguments.flag("new") ? Mode.NEW : Mode.CONTINUE, paused, "");
        } else if (arguments.flag("new")) {
            throw new RefusedException("give --new or --checkpoint, not both");
        }
        return new Launch(Mode.CHECKPOINT, paused, arguments.required("checkpoint"));
    }
}
