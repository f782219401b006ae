package org.harrow.browser.chromium;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.harrow.api.settings.Setting;

/** The time that work on one page may take. Every wait for the browser goes through it. Any thread may use it. */
public final class Allowance {
    private static final long POLL_MILLIS = 20;

    private final BooleanSupplier stopped;
    private volatile long deadline;
    private volatile String limit = "";

    public Allowance(BooleanSupplier stopped) {
        this.stopped = stopped;
    }

    /** Starts the clock anew; {@code setting} is named when the time is up. */
    public void grant(Duration time, Setting<?> setting) {
        deadline = System.nanoTime() + time.toNanos();
        limit = setting.key();
    }

    public boolean isOverdueBy(Duration time) {
        return System.nanoTime() - deadline > time.toNanos();
    }

    /** Throws if the work must end. */
    public void check() {
        if (stopped.getAsBoolean()) {
            throw new RenderingException(RenderingException.Kind.STOPPED, "the crawl was paused or stopped");
        } else if (isOverdueBy(Duration.ZERO)) {
            throw new RenderingException(RenderingException.Kind.TIMEOUT, "the time was up (" + limit + ")");
        }
    }

    public void await(BooleanSupplier condition) {
        for (check(); !condition.getAsBoolean(); check()) {
            nap(new CompletableFuture<>());
        }
    }

    /** Waits a moment, or until the future is done. */
    public static void nap(CompletableFuture<?> future) {
        try {
            future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException _) {
            // The caller looks at the future.
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new RenderingException(RenderingException.Kind.STOPPED, "the thread was interrupted");
        }
    }
}
