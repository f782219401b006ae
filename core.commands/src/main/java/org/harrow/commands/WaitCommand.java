package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.OPTION;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** {@code wait}: returns when a crawl has ended or a job has entered a state. Events wake it; it never polls. */
final class WaitCommand implements Command, JobListener {
    private static final Setting<JobState> STATE = Setting.of(
            "--state",
            SettingType.choice(JobState.class),
            "finished",
            "The state to wait for, such as paused or empty.");
    private static final Setting<Optional<Duration>> TIMEOUT =
            Setting.of("--timeout", SettingType.DURATION.optional(), "", "Give up after this long, with status 1.");

    /** Completes with the first state that is the wanted one, or in which nothing more will happen. */
    private record Waiter(Job job, JobState wanted, CompletableFuture<JobState> reached) {
        void offer(JobState state) {
            if (state == wanted || state.isAtRest()) {
                reached.complete(state);
            }
        }
    }

    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

    @Override
    public Usage usage() {
        return Usage.onJob("wait", "Wait for the end of a crawl, and return its exit status.")
                .with(OPTION, "state", STATE.description())
                .with(OPTION, "timeout", TIMEOUT.description());
    }

    @Override
    public Result run(Arguments arguments) {
        Job job = arguments.job();
        Waiter waiter = new Waiter(job, Options.read(arguments, STATE), new CompletableFuture<>());
        Options.read(arguments, TIMEOUT).ifPresent(limit -> {
            var _ = waiter.reached().orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
        });
        waiters.add(waiter);
        try {
            waiter.offer(job.status().state());
            JobState reached = waiter.reached().join();
            JobStatus status = job.status();
            if (!arguments.flag("state") && status.endReason().isPresent()) {
                return new Result(status.exitCode(), Statuses.inFull(job, status));
            } else if (reached != waiter.wanted()) {
                throw new RefusedException(job.name() + " is " + reached + ", so there is nothing to wait for");
            }
            return Result.of(Statuses.state(job));
        } catch (CompletionException _) {
            return new Result(1, List.of(new Result.Message("The time is up."), Statuses.state(job)));
        } finally {
            waiters.remove(waiter);
        }
    }

    @Override
    public void onEvent(JobEvent event) {
        if (event instanceof JobEvent.StateChanged change) {
            for (Waiter waiter : waiters) {
                if (waiter.job().directory().equals(change.job().directory())) {
                    // Events come late: this one may be of a state that the job left before the wait began.
                    waiter.offer(waiter.job().status().state());
                }
            }
        }
    }
}
