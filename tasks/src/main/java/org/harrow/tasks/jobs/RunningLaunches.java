package org.harrow.tasks.jobs;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.tasks.lease.RivalRun;

/**
 * The crawls that tasks have started here, until they end. A crawl goes on while the database is out of reach, so it may
 * outlive its lease. Any thread may call it.
 */
public final class RunningLaunches {
    private record Started(Job job, Instant time) {}

    private final Map<String, Started> byTask = new ConcurrentHashMap<>();

    void add(String task, Job job) {
        Started started = new Started(job, Instant.now());
        byTask.put(task, started);
        var _ = job.ended().whenComplete((_, _) -> byTask.remove(task, started));
    }

    /** Ends the task's crawl if the other container has had the lease since that began, and says whether it did. */
    public boolean giveWayTo(RivalRun rival) {
        Started own = byTask.get(rival.task());
        if (own == null || !rival.time().isAfter(own.time)) {
            return false;
        }
        try {
            own.job.teardown();
            return true;
        } catch (RefusedException _) {
            // The operator was quicker.
            return false;
        }
    }
}
