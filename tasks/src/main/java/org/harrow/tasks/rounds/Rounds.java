package org.harrow.tasks.rounds;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A thread that does a round of work at intervals, and sooner when woken. The first waking starts it. */
public final class Rounds implements AutoCloseable {
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    /** It deals with its own failures. */
    @FunctionalInterface
    public interface Round {
        void run() throws InterruptedException;
    }

    private final Semaphore wakings = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;

    public Rounds(String name, Duration interval, Round round) {
        thread = Thread.ofPlatform().name(name).daemon().unstarted(() -> repeat(interval, round));
    }

    public synchronized void wake() {
        wakings.release();
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
    }

    /** Cuts the present round short, and ends the rounds. */
    public void interrupt() {
        closed = true;
        thread.interrupt();
    }

    /** Waits a while for the present round. */
    @Override
    public void close() {
        closed = true;
        wake();
        try {
            thread.join(STOP_PATIENCE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(Duration interval, Round round) {
        try {
            while (!closed) {
                wakings.drainPermits();
                round.run();
                if (!closed) {
                    var _ = wakings.tryAcquire(interval.toMillis(), TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
