package org.harrow.tasks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.JdbcDrivers;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.api.task.Task;
import org.harrow.tasks.lease.Holder;
import org.harrow.tasks.webhook.WebhookSettings;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Joins the tasks to the container: its settings, its jobs' events, and the services that are tasks. */
@Component(
        immediate = true,
        service = {ContainerService.class, JobListener.class})
public final class TaskService implements ContainerService, JobListener {
    private final Jobs jobs;
    private final Roster roster;

    /** Jobs that continue at the start may end before the settings are known. Guarded by this. */
    private final Map<Job, JobStatus> endedEarly = new LinkedHashMap<>();

    private final List<ServiceRegistration<Command>> commands;
    private volatile @Nullable Timetable timetable;
    private volatile Consumer<String> messages = _ -> {};

    @Activate
    public TaskService(BundleContext context, @Reference Jobs jobs, @Reference SettingsFormat format) {
        this.jobs = jobs;
        roster = new Roster(jobs, format);
        commands = TaskCommand.all(this::running).stream()
                .map(command -> context.registerService(Command.class, command, null))
                .toList();
    }

    @Deactivate
    void deactivate() {
        commands.forEach(ServiceRegistration::unregister);
        stop();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addTask(Task task, ServiceReference<Task> reference) {
        roster.add(task, reference.getBundle().getVersion());
        Optional.ofNullable(timetable).ifPresent(Timetable::arrived);
    }

    void removeTask(Task task) {
        roster.remove(task);
        Optional.ofNullable(timetable).ifPresent(running -> running.left(task));
    }

    @Override
    public List<Setting<?>> settings() {
        return TaskSettings.ALL;
    }

    @Override
    public List<String> check(Settings settings, Path jobsDirectory) {
        return WebhookSettings.check(settings, jobsDirectory);
    }

    @Override
    public void reportTo(Consumer<String> operator) {
        messages = operator;
    }

    @Override
    public void configure(Settings settings, Path jobsDirectory) throws IOException {
        Timetable running = timetable;
        if (running == null) {
            Home home = new Home(
                    jobsDirectory,
                    Holder.of(jobsDirectory),
                    JdbcDrivers.shipped(),
                    line -> messages.accept("tasks: " + line));
            running = new Timetable(home, jobs, roster, settings);
        }
        running.configure(settings);
        synchronized (this) {
            timetable = running;
            endedEarly.forEach(running.webhook()::jobEnded);
            endedEarly.clear();
        }
    }

    @Override
    public void stop() {
        Timetable running;
        synchronized (this) {
            running = timetable;
            timetable = null;
        }
        if (running != null) {
            running.close();
        }
    }

    @Override
    public synchronized void onEvent(JobEvent event) {
        if (event instanceof JobEvent.StateChanged(Job job, JobState state) && state == JobState.FINISHED) {
            Timetable running = timetable;
            if (running != null) {
                running.webhook().jobEnded(job, job.status());
            } else {
                endedEarly.put(job, job.status());
            }
        }
    }

    private Timetable running() {
        return Optional.ofNullable(timetable)
                .orElseThrow(() -> new RefusedException(
                        "tasks run only under 'harrow serve'; ask it with 'harrow shell -c tasks'"));
    }
}
