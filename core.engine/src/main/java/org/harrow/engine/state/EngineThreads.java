package org.harrow.engine.state;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * The only threads that touch the state. An interrupt during file I/O invalidates a JE environment, so calls from any
 * thread that someone else could interrupt, a plug-in's or the shell's, are carried out on one of these.
 */
public final class EngineThreads {
    private static final ScopedValue<Boolean> OWN = ScopedValue.newInstance();

    private EngineThreads() {}

    public static Thread startVirtual(String name, Runnable task) {
        return Thread.ofVirtual().name(name).start(marked(task));
    }

    /** For work that blocks in system calls, or must get its turn while every carrier thread is busy. */
    public static Thread startPlatform(String name, Runnable task) {
        return Thread.ofPlatform().name(name).daemon().start(marked(task));
    }

    /** Runs the task on an engine thread and waits for it, whatever happens to the caller's thread. */
    public static <T> T call(Supplier<T> task) {
        return OWN.isBound()
                ? task.get()
                : await(CompletableFuture.supplyAsync(task, work -> startVirtual("harrow-call", work)));
    }

    /** Runs the task on a platform thread of its own, and waits for it. */
    public static void runOnPlatform(String name, Runnable task) {
        var _ = await(CompletableFuture.runAsync(task, work -> startPlatform(name, work)));
    }

    public static void run(Runnable task) {
        var _ = call(() -> {
            task.run();
            return true;
        });
    }

    public static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException("an engine thread was interrupted", e);
        }
    }

    private static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static Runnable marked(Runnable task) {
        return () -> ScopedValue.where(OWN, true).run(task);
    }
}
