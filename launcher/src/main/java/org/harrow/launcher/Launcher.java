package org.harrow.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.ToIntFunction;
import org.osgi.framework.BundleException;

/**
 * The process's entry point. It installs no signal handler and no shutdown hook: the command line ends its crawls in
 * good order on a signal, and needs the container until it has.
 */
public final class Launcher {
    private static final boolean DEBUG = Boolean.getBoolean("harrow.debug");
    private static final int ERROR = 1;

    private Launcher() {}

    public static void main(String[] arguments) throws InterruptedException {
        LibraryLogging.configure(DEBUG);
        System.exit(run(Path.of(System.getProperty("harrow.home", ".")), arguments));
    }

    private static int run(Path home, String[] arguments) throws InterruptedException {
        try (BundleCache cache = BundleCache.create(Path.of(System.getProperty("java.io.tmpdir")));
                Container container = Container.boot(cache.directory(), DEBUG)) {
            container.startBundles(home.resolve("bundles"));
            return runUntilStopped(container, arguments);
        } catch (IOException | BundleException e) {
            return fail("cannot start: " + e.getMessage(), e);
        } catch (ExecutionException e) {
            return fail("internal error: " + e.getCause(), e);
        }
    }

    /** Returns when the command does, or when an operator stops the framework under it from the shell. */
    private static int runUntilStopped(Container container, String[] arguments)
            throws BundleException, ExecutionException, InterruptedException {
        ToIntFunction<String[]> commandLine = container.commandLine();
        return CompletableFuture.supplyAsync(
                        () -> commandLine.applyAsInt(arguments),
                        Thread.ofPlatform().name("command")::start)
                .applyToEither(container.stopped().thenApply(_ -> 0), status -> status)
                .get();
    }

    private static int fail(String message, Exception cause) {
        System.err.println("harrow: " + message + (DEBUG ? "" : " (JAVA_OPTS=-Dharrow.debug=true shows more)"));
        if (DEBUG) {
            cause.printStackTrace(System.err);
        }
        return ERROR;
    }
}
