package org.harrow.api.control;

import java.nio.file.Path;

/** Something that happened to a job. Immutable. */
public sealed interface JobEvent {
    Job job();

    /** The job entered a state. */
    record StateChanged(Job job, JobState state) implements JobEvent {}

    /** Something needs the operator's attention. The message is one line without control characters. */
    record Alert(Job job, String message) implements JobEvent {}

    /** A service joined or left, in the words of job.log. */
    record ChainChanged(Job job, String change) implements JobEvent {}

    /** A WARC is whole, durable and under its final name. */
    record WarcClosed(Job job, Path file) implements JobEvent {}
}
