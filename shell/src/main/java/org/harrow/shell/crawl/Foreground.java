package org.harrow.shell.crawl;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.RefusedException;
import org.harrow.shell.attach.ShellServer;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.harrow.shell.command.Signals;

/** A job that this process runs for a person who watches it. Closing it tears the job down. */
public final class Foreground implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(250);

    private final Job job;
    private final Display display;
    private final Services.Subscription events;
    /** Signals that the job has not been told of, because they came while it was being launched. */
    private final AtomicInteger pendingStops = new AtomicInteger();

    private volatile boolean following;

    public Foreground(Job job, Services services, Output output) {
        this.job = job;
        display = new Display(output, Output.isTerminal() && !"dumb".equals(System.getenv("TERM")));
        events = services.listen(this::onEvent);
    }

    public static boolean isCrawling(Job job) {
        return !job.status().state().isAtRest();
    }

    /** Any thread may call it. */
    void message(String text) {
        display.message(text);
    }

    /** From here on a signal ends the crawl in good order. Where there is none, nor one to come, it ends the process. */
    public void stopOnSignals() {
        following = job.status().state() == JobState.NASCENT;
        Signals.handle(count -> {
            if (!following && !isCrawling(job)) {
                Runtime.getRuntime().halt(Output.INTERRUPTED);
            }
            message(
                    count == 1
                            ? "Stopping once the fetches in flight are stored. Ctrl-C again cuts them short."
                            : "Cutting the fetches short.");
            pendingStops.incrementAndGet();
            passOnStops();
        });
    }

    /** Shows the launched crawl until it ends, and returns the exit status. */
    public int follow(ShellServer shell) {
        following = true;
        CompletableFuture<JobStatus> ended = job.ended();
        try {
            shell.listen();
        } catch (IOException | UnsupportedOperationException e) {
            message("No shell can attach to this crawl: " + e.getMessage());
        }
        Pace pace = new Pace(job.settings());
        display.line("Crawling into " + Summary.shown(job.directory()) + ". Ctrl-C stops; nothing is lost.");
        String hold = "";
        while (!awaitTick(ended)) {
            passOnStops();
            JobStatus status = job.status();
            if (!status.detail().equals(hold) && status.endReason().isEmpty()) {
                hold = status.detail();
                message(hold.isEmpty() ? "The crawl goes on." : "Holding: " + hold);
            }
            display.progress(pace.describe(status));
        }
        display.clear();
        JobStatus last = ended.join();
        new Summary(job.directory(), last).lines().forEach(display::line);
        return last.exitCode();
    }

    private static boolean awaitTick(CompletableFuture<JobStatus> ended) {
        return ended.handle((_, _) -> true)
                .completeOnTimeout(false, TICK.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private synchronized void passOnStops() {
        while (pendingStops.get() > 0 && isCrawling(job)) {
            pendingStops.decrementAndGet();
            try {
                job.leave();
            } catch (RefusedException _) {
                // It ended just before.
            }
        }
    }

    private void onEvent(JobEvent event) {
        if (!event.job().directory().equals(job.directory())) {
            return;
        }
        if (event instanceof JobEvent.Alert alert) {
            message("Alert: " + alert.message());
        } else if (event instanceof JobEvent.StateChanged change && change.state() == JobState.PAUSED) {
            message("Paused. To go on: harrow resume --out " + Summary.typed(job.directory()));
        } else if (event instanceof JobEvent.StateChanged change && change.state() == JobState.EMPTY) {
            message("Nothing is queued; waiting for more seeds.");
        }
    }

    @Override
    public void close() {
        try (events) {
            job.teardown();
        } catch (RefusedException _) {
            // It was never built, or a shell has torn it down.
        }
    }
}
