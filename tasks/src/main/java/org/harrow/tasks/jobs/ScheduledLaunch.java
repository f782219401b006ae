package org.harrow.tasks.jobs;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Launch;
import org.harrow.api.control.RefusedException;
import org.harrow.api.task.Schedule;
import org.harrow.api.task.Task;

/**
 * Starts a fresh launch of a job and follows it to its end, so that the lease covers the whole crawl.
 *
 * @param shared whether other containers can take the lease. If not, a crawl need not wait for it after a restart.
 */
record ScheduledLaunch(Job job, Schedule schedule, boolean shared, RunningLaunches running) implements Task {

    /** A container that is stopping gives up its leases before its crawls have let go of their folders. */
    private static final Duration HANDOVER = Duration.ofSeconds(30);

    private static final Duration HANDOVER_RETRY = Duration.ofSeconds(1);

    @Override
    public String name() {
        return "job:" + job.name();
    }

    @Override
    public String run(Occurrence occurrence) throws IOException, InterruptedException {
        JobStatus before = job.status();
        boolean begun = occurrence.takenOver() && launchedSince(occurrence.due(), before);
        try {
            if (begun) {
                return outcome(takeOver());
            } else if (!before.state().isAtRest()) {
                return "skipped, since " + launchOf(before) + " had not ended";
            }
            return outcome(launch(Launch.Mode.NEW));
        } finally {
            releaseFolder();
        }
    }

    private static boolean launchedSince(Instant due, JobStatus status) {
        return status.lastLaunch().filter(time -> !time.isBefore(due)).isPresent();
    }

    private JobStatus takeOver() throws InterruptedException {
        Instant deadline = Instant.now().plus(HANDOVER);
        while (true) {
            JobStatus status = job.status();
            if (!status.state().isAtRest()) {
                return awaitEnd();
            }
            // A stop that this process did not see was that of a container shutting down.
            boolean unfinished = status.state() != JobState.FINISHED
                    && status.endReason().orElse(EndReason.STOPPED) == EndReason.STOPPED;
            try {
                return unfinished ? launch(Launch.Mode.CONTINUE) : status;
            } catch (RefusedException e) {
                if (Instant.now().isAfter(deadline)) {
                    throw e;
                }
                Thread.sleep(HANDOVER_RETRY);
            }
        }
    }

    private JobStatus launch(Launch.Mode mode) throws InterruptedException {
        job.build(Map.of());
        job.launch(new Launch(mode, false, "", shared));
        running.add(name(), job);
        return awaitEnd();
    }

    private JobStatus awaitEnd() throws InterruptedException {
        try {
            return job.ended().get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Another container may run the next occurrence in this folder. A crawl that goes on is left alone. */
    private void releaseFolder() {
        JobState state = job.status().state();
        if (state == JobState.FINISHED || state == JobState.NASCENT) {
            try {
                job.teardown();
            } catch (RefusedException _) {
                // The operator was quicker.
            }
        }
    }

    private static String outcome(JobStatus end) throws IOException {
        EndReason reason = end.endReason().orElse(EndReason.ERROR);
        String words = (launchOf(end) + ", " + end.progress().fetched() + " fetched, " + reason.words() + " "
                        + end.detail())
                .strip();
        if (reason == EndReason.ERROR) {
            throw new IOException(words);
        } else if (end.incomplete() && reason != EndReason.STOPPED) {
            throw new IOException(words + ", but incomplete: " + String.join("; ", end.troubles()));
        }
        return words;
    }

    private static String launchOf(JobStatus status) {
        return status.launchDirectory()
                .map(folder -> "launch " + folder.getFileName())
                .orElse("the first launch");
    }
}
