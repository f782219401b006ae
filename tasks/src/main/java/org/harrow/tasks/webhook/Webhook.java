package org.harrow.tasks.webhook;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Settings;
import org.harrow.tasks.report.Causes;
import org.harrow.tasks.report.LastRun;
import org.harrow.tasks.report.TaskStatus;
import org.harrow.tasks.report.Trouble;
import org.harrow.tasks.rounds.Rounds;

/** Queues a message for each event, and delivers them on a thread of its own. Any thread may call it. */
public final class Webhook implements AutoCloseable {
    public static final String NAME = "webhook";

    private static final Duration TICK = Duration.ofSeconds(1);

    private final Supplier<List<Job>> jobs;
    private final String holder;
    private final Consumer<String> operator;
    private final Outbox outbox;
    private final Courier courier;
    private final StallWatch stalls = new StallWatch();
    private final Trouble disk;
    private final Rounds rounds = new Rounds("harrow-webhook", TICK, this::round);

    /** Nothing while it is disabled or has no URL. */
    private volatile Optional<Settings> active = Optional.empty();

    public Webhook(
            Supplier<List<Job>> jobs, Path jobsDirectory, Path folder, String holder, Consumer<String> operator) {
        this.jobs = jobs;
        this.holder = holder;
        this.operator = operator;
        outbox = new Outbox(folder);
        courier = new Courier(outbox, jobsDirectory, holder, operator);
        disk = new Trouble(operator, "the webhook's queue works again");
    }

    public void configure(Settings settings, boolean enabled) {
        active = Optional.of(settings)
                .filter(_ -> enabled && settings.get(WebhookSettings.URL).isPresent());
        courier.hurry();
        rounds.wake();
    }

    public void jobEnded(Job job, JobStatus status) {
        queue(Message.jobEnded(job, status));
    }

    public void taskFailed(String task, LastRun run) {
        queue(Message.taskFailed(task, run));
    }

    public void scheduleFailed(String words) {
        queue(Message.scheduleFailed(words));
    }

    public void databaseFailed(String words) {
        queue(Message.databaseFailed(words));
    }

    /** Ends the pause after a failure. Returns the number of messages that wait. */
    public int retryNow() {
        if (active.isEmpty()) {
            throw new RefusedException("the webhook is off; it needs " + WebhookSettings.URL + " and to be enabled");
        }
        int waiting = outbox.waiting().size();
        courier.hurry();
        rounds.wake();
        return waiting;
    }

    public TaskStatus status() {
        int waiting = outbox.waiting().size();
        return new TaskStatus(
                NAME,
                active.isEmpty() ? "disabled" : waiting == 0 ? "waiting" : waiting + " queued",
                active.isEmpty() ? "once " + WebhookSettings.URL + " is set" : "when a job ends or stalls",
                outbox.lastAttempt(),
                Optional.empty(),
                active.filter(_ -> waiting > 0).map(_ -> courier.nextTry()));
    }

    @Override
    public void close() {
        rounds.interrupt();
        rounds.close();
        courier.close();
    }

    private void queue(Message message) {
        if (active.isPresent()) {
            try {
                outbox.add(message, holder);
                rounds.wake();
            } catch (IOException e) {
                operator.accept("the webhook cannot queue '" + message.text() + "': " + Causes.of(e));
            }
        }
    }

    private void round() throws InterruptedException {
        Optional<Settings> settings = active;
        if (settings.isPresent()) {
            try {
                stalls.look(jobs.get(), settings.get().get(WebhookSettings.STALL_AFTER), Instant.now())
                        .forEach(this::queue);
                courier.deliverIfDue(settings.get());
                disk.clear();
            } catch (ClosedByInterruptException _) {
                throw new InterruptedException();
            } catch (IOException | RuntimeException e) {
                disk.report("the webhook's queue cannot be used: " + Causes.of(e));
            }
        }
    }
}
