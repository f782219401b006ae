package org.harrow.tasks.webhook;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobStatus;

/** Finds the jobs that should be crawling and get nothing done, once for each stall. For one thread. */
final class StallWatch {
    private record Mark(Optional<Path> launch, long done, Instant since, boolean reported) {}

    private Map<Path, Mark> marks = Map.of();

    List<Message> look(Collection<Job> jobs, Duration limit, Instant now) {
        Map<Path, Mark> current = new HashMap<>();
        List<Message> stalls = new ArrayList<>();
        for (Job job : jobs) {
            JobStatus status = job.status();
            if (!shouldProgress(status)) {
                continue;
            }
            Mark mark = marks.get(job.directory());
            if (mark == null
                    || mark.done != status.progress().done()
                    || !mark.launch.equals(status.launchDirectory())) {
                mark = new Mark(status.launchDirectory(), status.progress().done(), now, false);
            }
            Duration idle = Duration.between(mark.since, now);
            if (!mark.reported && limit.isPositive() && idle.compareTo(limit) >= 0) {
                stalls.add(Message.jobStalled(job, status, idle));
                mark = new Mark(mark.launch, mark.done, mark.since, true);
            }
            current.put(job.directory(), mark);
        }
        marks = current;
        return stalls;
    }

    /** A job that holds by itself, for a full disk or a missing bundle, is paused and says why. */
    private static boolean shouldProgress(JobStatus status) {
        return switch (status.state()) {
            case PREPARING, RUNNING, STOPPING -> true;
            case PAUSING, PAUSED -> !status.detail().isEmpty();
            case UNBUILT, NASCENT, EMPTY, FINISHED -> false;
        };
    }
}
