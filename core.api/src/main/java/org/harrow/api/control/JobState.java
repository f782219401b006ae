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
    FINISHED
}
