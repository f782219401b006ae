package org.harrow.tasks;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.Jobs;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.api.task.Task;
import org.harrow.tasks.database.DatabaseSettings;
import org.harrow.tasks.jobs.CheckpointPruning;
import org.harrow.tasks.jobs.RunningLaunches;
import org.harrow.tasks.jobs.ScheduledJobs;
import org.harrow.tasks.lease.Assignment;
import org.harrow.tasks.report.Causes;
import org.harrow.tasks.webhook.Webhook;
import org.osgi.framework.Version;

/** The tasks that this container has: services, scheduled jobs and the built-in pruning. Any thread may call it. */
final class Roster {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,99}");

    /** The tasks by name, disabled ones too, and words for those that cannot be scheduled. */
    record Roll(Map<String, Assignment> tasks, List<String> problems) {}

    private record Offer(Assignment assignment, Version version) {}

    private final Jobs jobs;
    private final ScheduledJobs scheduledJobs;
    private final IdentityHashMap<Task, Offer> services = new IdentityHashMap<>();
    private final IdentityHashMap<Task, String> broken = new IdentityHashMap<>();

    Roster(Jobs jobs, SettingsFormat format) {
        this.jobs = jobs;
        scheduledJobs = new ScheduledJobs(jobs, format);
    }

    void add(Task task, Version version) {
        try {
            Offer offer = new Offer(assignmentOf(task), version);
            synchronized (this) {
                services.put(task, offer);
            }
        } catch (RuntimeException | LinkageError e) {
            synchronized (this) {
                broken.put(task, "the task " + task.getClass().getName() + " cannot be scheduled: " + Causes.of(e));
            }
        }
    }

    synchronized void remove(Task task) {
        services.remove(task);
        broken.remove(task);
    }

    RunningLaunches runningLaunches() {
        return scheduledJobs.running();
    }

    synchronized Roll call(Settings settings) {
        ScheduledJobs.Found found = scheduledJobs.find(DatabaseSettings.isShared(settings));
        Map<String, Assignment> tasks = new TreeMap<>();
        Stream.of(
                        Stream.of(assignmentOf(new CheckpointPruning(jobs, settings))),
                        found.launches().stream(),
                        services.values().stream()
                                .sorted(Comparator.comparing(Offer::version))
                                .map(Offer::assignment))
                .flatMap(Function.identity())
                .forEach(task -> tasks.put(task.name(), task));
        settings.get(TaskSettings.SCHEDULES)
                .forEach((name, schedule) -> tasks.computeIfPresent(name, (_, task) -> task.on(schedule)));
        return new Roll(
                tasks,
                Stream.concat(found.problems().stream(), broken.values().stream())
                        .toList());
    }

    private static Assignment assignmentOf(Task task) {
        String name = task.name();
        if (!NAME.matcher(name).matches() || name.equals(Webhook.NAME)) {
            throw new IllegalArgumentException("its name, '" + name + "', must be up to 100 lowercase letters, digits"
                    + " and dashes, and not '" + Webhook.NAME + "'");
        }
        return new Assignment(
                name, task, Objects.requireNonNull(task.schedule(), "no schedule"), task.inEveryContainer(), false);
    }
}
