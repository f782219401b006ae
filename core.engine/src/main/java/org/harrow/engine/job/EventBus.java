package org.harrow.engine.job;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobListener;

/** Delivers job events in order, on a thread of its own, to the listeners that are registered at that moment. */
final class EventBus implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Supplier<List<JobListener>> listeners;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("harrow-events").daemon().factory());

    EventBus(Supplier<List<JobListener>> listeners) {
        this.listeners = listeners;
    }

    void publish(JobEvent event) {
        submit(() -> {
            for (JobListener listener : listeners.get()) {
                try {
                    listener.onEvent(event);
                } catch (RuntimeException | LinkageError e) {
                    Logger.getLogger(EventBus.class.getName()).log(Level.WARNING, "a job listener failed", e);
                }
            }
        });
    }

    /** Waits until the events so far have been delivered, though not for a listener that hangs. */
    void flush() {
        CompletableFuture<Boolean> delivered = new CompletableFuture<>();
        submit(() -> delivered.complete(true));
        var _ = delivered
                .completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        flush();
        thread.shutdown();
    }

    private void submit(Runnable delivery) {
        try {
            thread.execute(delivery);
        } catch (RejectedExecutionException _) {
            // The container is stopping.
        }
    }
}
