package org.harrow.write.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Work for the other processors. Closing it waits for all that was started. */
public final class Background implements AutoCloseable {
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    /** A task's result. */
    @FunctionalInterface
    public interface Pending<T> {
        /** Waits for it, and throws what the task threw. */
        T await() throws IOException;
    }

    public <T> Pending<T> start(Callable<T> task) {
        Future<T> result = threads.submit(task);
        return () -> {
            try {
                return result.get();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("it was interrupted");
            } catch (ExecutionException e) {
                switch (e.getCause()) {
                    case IOException cause -> throw cause;
                    case RuntimeException cause -> throw cause;
                    case Error cause -> throw cause;
                    case null, default -> throw new IOException(e);
                }
            }
        };
    }

    @Override
    public void close() {
        threads.close();
    }
}
