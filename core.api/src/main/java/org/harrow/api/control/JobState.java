package org.harrow.api.control;

/** Heritrix's controller states, and UNBUILT for a job that has no controller. */
public enum JobState {
    UNBUILT,
    /** Built and ready to launch. */
    NASCENT,
    PREPARING,
    RUNNING,
    /** Nothing is queued, and the job waits for more seeds. */
    EMPTY,
    PAUSING,
    PAUSED,
    STOPPING,
    FINISHED;

    /** Whether no crawl is under way, so that nothing more happens until the job is launched. */
    public boolean isAtRest() {
        return this == UNBUILT || this == NASCENT || this == FINISHED;
    }
}
