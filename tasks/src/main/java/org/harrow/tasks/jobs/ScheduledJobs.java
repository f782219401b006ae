package org.harrow.tasks.jobs;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.JobFormat;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.api.task.Schedule;
import org.harrow.tasks.lease.Assignment;
import org.harrow.tasks.report.Causes;
import org.jspecify.annotations.Nullable;

/** Finds the jobs that have a schedule. A job.yaml is read again only when it has changed. For one thread at a time. */
public final class ScheduledJobs {
    private record Reading(List<Object> stamp, Optional<Schedule> schedule, Optional<String> problem) {}

    /** The launches, and words for each schedule that does not count. */
    public record Found(List<Assignment> launches, List<String> problems) {}

    private final Jobs jobs;
    private final SettingsFormat format;
    private final RunningLaunches running = new RunningLaunches();
    private Map<Path, Reading> readings = Map.of();

    public ScheduledJobs(Jobs jobs, SettingsFormat format) {
        this.jobs = jobs;
        this.format = format;
    }

    public RunningLaunches running() {
        return running;
    }

    /** The database is {@code shared} if other containers may use it. */
    public Found find(boolean shared) {
        Map<Path, Reading> current = new HashMap<>();
        Set<String> names = new HashSet<>();
        Found found = new Found(new ArrayList<>(), new ArrayList<>());
        for (Job job : jobs.list()) {
            Reading reading = read(job, readings.get(job.directory()));
            current.put(job.directory(), reading);
            reading.problem().ifPresent(found.problems()::add);
            if (reading.schedule().isPresent() && !names.add(job.name())) {
                found.problems().add(job.directory() + " is not scheduled, since another job here has its name");
                continue;
            }
            reading.schedule()
                    .map(schedule -> new ScheduledLaunch(job, schedule, shared, running))
                    .map(launch -> new Assignment(launch.name(), launch, launch.schedule(), false, true))
                    .ifPresent(found.launches()::add);
        }
        readings = current;
        return found;
    }

    private Reading read(Job job, @Nullable Reading before) {
        File file = job.directory().resolve("job.yaml").toFile();
        Optional<Path> winner = JobFormat.fileIn(job.directory());
        List<Object> stamp = List.of(file.lastModified(), file.length(), file.canRead(), winner);
        if (before != null && before.stamp.equals(stamp)) {
            return before;
        }
        String subject = "the schedule of the job " + job.name();
        try {
            return new Reading(
                    stamp,
                    job.schedule(),
                    winner.filter(_ -> namesSchedule(file))
                            .map(other -> subject + " does not count while " + other.getFileName()
                                    + " wins over its job.yaml"));
        } catch (RefusedException e) {
            // The last good schedule stays, so that the next launch fails aloud instead of never coming.
            // A disk's failure may pass with no change to the file.
            return new Reading(
                    e.getCause() instanceof IOException ? List.of() : stamp,
                    before == null ? Optional.empty() : before.schedule,
                    Optional.of(subject + " cannot be read: " + Causes.of(e)));
        }
    }

    private boolean namesSchedule(File file) {
        try (InputStream yaml = new FileInputStream(file)) {
            return format.read(file.getName(), yaml).containsKey(Schedule.SETTING.key());
        } catch (IOException | RefusedException _) {
            return false;
        }
    }
}
