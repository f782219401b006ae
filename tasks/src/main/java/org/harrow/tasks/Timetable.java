package org.harrow.tasks;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.settings.Settings;
import org.harrow.api.task.Task;
import org.harrow.tasks.lease.LeasedScheduler;
import org.harrow.tasks.lease.RivalRun;
import org.harrow.tasks.report.Causes;
import org.harrow.tasks.rounds.Rounds;
import org.harrow.tasks.webhook.Webhook;

/** Keeps the database in step with the roster, on a thread of its own, and answers the commands. Any thread may call it. */
final class Timetable implements AutoCloseable {
    private static final Duration TICK = Duration.ofSeconds(2);

    private final Home home;
    private final Roster roster;
    private final Webhook webhook;
    private final DatabaseLink database;
    private final Rounds rounds = new Rounds("harrow-tasks", TICK, this::round);
    private volatile Settings settings;

    /** Of the last round; only its thread uses them. */
    private List<String> problems = List.of();

    Timetable(Home home, Jobs jobs, Roster roster, Settings settings) {
        this.home = home;
        this.roster = roster;
        this.settings = settings;
        webhook = new Webhook(
                jobs::list,
                home.jobsDirectory(),
                home.folder().resolve("webhook"),
                home.holder().name(),
                home.operator());
        database = new DatabaseLink(home, webhook);
    }

    void configure(Settings changed) {
        settings = changed;
        webhook.configure(changed, TaskSettings.isEnabled(changed, Webhook.NAME));
        rounds.wake();
    }

    Webhook webhook() {
        return webhook;
    }

    void arrived() {
        rounds.wake();
    }

    void left(Task task) {
        database.scheduler().ifPresent(scheduler -> scheduler.withdraw(task));
        rounds.wake();
    }

    Result list() {
        Settings now = settings;
        Overview overview = new Overview(roster.call(now), now, webhook.status());
        try {
            return overview.with(ask(LeasedScheduler::standings));
        } catch (RefusedException e) {
            return overview.without(Causes.of(e), database.problem().isPresent());
        }
    }

    Result runNow(String name) {
        if (name.equals(Webhook.NAME)) {
            return Result.message("Messages that are tried again now: " + webhook.retryNow());
        } else if (!roster.call(settings).tasks().containsKey(name)) {
            throw new RefusedException("this container has no task '" + name + "'; 'tasks' lists them");
        } else if (!TaskSettings.isEnabled(settings, name)) {
            throw new RefusedException(name + " is disabled here; see tasks.enabled and tasks.disabled");
        }
        return ask(scheduler -> {
            scheduler.runNow(name);
            return Result.message(name + " is due now.");
        });
    }

    Result forget(String name) {
        if (roster.call(settings).tasks().containsKey(name) && TaskSettings.isEnabled(settings, name)) {
            throw new RefusedException(name + " is still a task of this container; remove or disable it first");
        }
        return ask(scheduler -> {
            scheduler.forget(name);
            return Result.message("The record of " + name + " is deleted.");
        });
    }

    @Override
    public void close() {
        rounds.close();
        database.close();
        webhook.close();
    }

    /** Does not keep the operator waiting for a database that is known to be down. */
    private <T> T ask(Function<LeasedScheduler, T> question) {
        Optional<String> problem = database.problem();
        LeasedScheduler scheduler = database.scheduler()
                .filter(_ -> problem.isEmpty())
                .orElseThrow(() -> new RefusedException(problem.orElse("the tasks' database is being opened")));
        try {
            return question.apply(scheduler);
        } catch (RuntimeException e) {
            throw new RefusedException(Causes.of(e), e);
        }
    }

    private void round() {
        Settings now = settings;
        List<String> found;
        try {
            Roster.Roll roll = roster.call(now);
            found = roll.problems();
            List<RivalRun> rivals = database.keepUp(
                    now,
                    roll.tasks().values().stream()
                            .filter(task -> TaskSettings.isEnabled(now, task.name()))
                            .toList());
            rivals.forEach(this::giveWay);
        } catch (RuntimeException e) {
            found = List.of("the jobs cannot be listed: " + Causes.of(e));
        }
        found.stream()
                .filter(problem -> !problems.contains(problem))
                .forEach(home.operator().andThen(webhook::scheduleFailed));
        problems = found;
    }

    private void giveWay(RivalRun rival) {
        if (roster.runningLaunches().giveWayTo(rival)) {
            home.operator().accept(rival.task() + " is stopped here, since " + rival.holder() + " has taken it over");
        }
    }
}
