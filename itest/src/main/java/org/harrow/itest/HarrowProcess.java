package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.pollinterval.PollInterval;

/**
 * The assembled distribution, run as a real process. Closing it kills the process if it still runs.
 *
 * <pre>{@code
 * HarrowProcess.in(folder).run("crawl", site.url("/"), "--out", "job", "--delay", "0").expectExit(0);
 * }</pre>
 */
public final class HarrowProcess implements AutoCloseable {
    /** How long any wait lasts before the test fails. Generous, since it is no measure of speed. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Each look costs processor time, often in both processes, so after a second a wait looks less often. */
    private static final PollInterval LOOKS = (count, _) -> Duration.ofMillis(count <= 40 ? 25 : 200);

    private final ProcessHandle process;
    private final CompletableFuture<Integer> exit;
    private final Path out;
    private final Path err;

    HarrowProcess(ProcessHandle process, CompletableFuture<Integer> exit, Path out, Path err) {
        this.process = process;
        this.exit = exit;
        this.out = out;
        this.err = err;
    }

    /** The root of the distribution under test. */
    public static Path distribution() {
        return Path.of(System.getProperty("harrow.distribution", "launcher/target/harrow"))
                .toAbsolutePath()
                .normalize();
    }

    /** Prepares to run in a working directory, whose {@code .process} folder gets the output and temporary files. */
    public static Builder in(Path directory) {
        return new Builder(directory, false);
    }

    /**
     * Like {@link #in}, but each command runs in a {@link WarmJvm}, which saves most of its time. Not for a test of the
     * process itself: its start, environment, memory or exit.
     */
    public static Builder warm(Path directory) {
        return new Builder(directory, true);
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    /** Standard output so far, then standard error so far. */
    public String console() {
        return out() + err();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return !exit.isDone();
    }

    /** Waits for a condition; fails, showing the console, if the process ends first or patience runs out. */
    public void await(String what, Callable<Boolean> condition) {
        try {
            Awaitility.await()
                    .pollInterval(LOOKS)
                    .pollInSameThread()
                    .atMost(PATIENCE)
                    .until(() -> {
                        boolean alive = isAlive();
                        boolean met = condition.call();
                        if (!met && !alive) {
                            throw new AssertionError("The process ended before " + what + ":\n" + console());
                        }
                        return met;
                    });
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("Gave up waiting for " + what + ":\n" + console(), e);
        }
    }

    public void awaitConsole(String text) {
        await("the console showing \"" + text + "\"", () -> console().contains(text));
    }

    /** Waits for the end, and returns the exit status. */
    public int awaitExit() {
        try {
            return exit.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException e) {
            throw new AssertionError("Gave up waiting for its end:\n" + console(), e);
        }
    }

    /** Waits for the end, and fails, showing the console, on any other status. */
    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    public HarrowProcess expectExit(int status) {
        int actual = awaitExit();
        assertThat(actual).as("exit status; the console said:%n%s", console()).isEqualTo(status);
        return this;
    }

    /** Sends a signal by name, such as {@code INT} or {@code TERM}. */
    public void signal(String name) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, String.valueOf(pid()))
                .start()
                .onExit()
                .join();
    }

    /** Ends a container that has started serving in good order, so that a warm JVM can go on to its next command. */
    public void stop() {
        if (isAlive()) {
            process.destroy();
        }
        try (var _ = this) {
            awaitExit();
        }
    }

    /** Ends the process as a crash would, and waits until it is gone. */
    public void kill() {
        // Under this lock a warm JVM cannot pass to another command.
        synchronized (exit) {
            if (isAlive()) {
                process.destroyForcibly();
                process.onExit().join();
            }
        }
        exit.join();
    }

    @Override
    public void close() {
        kill();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How to start the process. It may start any number of them. */
    public static final class Builder {
        private final Path directory;
        private final boolean warm;
        private final Map<String, String> environment = new HashMap<>();
        /** Tests are short, so the optimizing compiler would only take their processor time. */
        private final List<String> javaOptions = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));

        private Path script = distribution().resolve("bin/harrow");

        private Builder(Path directory, boolean warm) {
            this.directory = directory;
            this.warm = warm;
        }

        public Path directory() {
            return directory;
        }

        /** Setting {@code JAVA_OPTS} here replaces all Java options, the harness's own too. */
        public Builder env(String name, String value) {
            requireOwnProcess();
            environment.put(name, value);
            return this;
        }

        public Builder javaOption(String option) {
            requireOwnProcess();
            javaOptions.add(option);
            return this;
        }

        /** Brings the optimizing compiler back, for a test that computes for many seconds. */
        public Builder fullyCompiled() {
            return javaOption("-XX:TieredStopAtLevel=4");
        }

        /** Makes the process trust the certificates of these TLS sites, and no others. */
        public Builder trusting(Site... sites) throws IOException {
            Path store = Files.createTempFile(scratch(), "trust-", ".p12");
            Certificates.writeTrustStore(store, List.of(sites));
            return javaOption("-Djavax.net.ssl.trustStore=" + store)
                    .javaOption("-Djavax.net.ssl.trustStorePassword=" + Certificates.PASSWORD);
        }

        /** Runs another program than the distribution's script. */
        public Builder script(Path other) {
            requireOwnProcess();
            script = other;
            return this;
        }

        /** Starts the process with each argument's {@code toString}. Its standard input is at its end. */
        public HarrowProcess start(Object... arguments) throws IOException {
            List<String> words = Stream.of(arguments).map(Object::toString).toList();
            Path out = Files.createTempFile(scratch(), "out-", ".txt");
            Path err = Files.createTempFile(scratch(), "err-", ".txt");
            if (warm) {
                return WarmJvm.start(directory, words, out, err);
            }
            Process process = command(words)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            return new HarrowProcess(process.toHandle(), process.onExit().thenApply(Process::exitValue), out, err);
        }

        ProcessBuilder command(List<String> arguments) throws IOException {
            List<String> words = new ArrayList<>();
            if (System.getProperty("os.name").equals("Linux")) {
                // A build that runs in the background passes an ignored SIGINT on to its children.
                words.addAll(List.of("env", "--default-signal=INT"));
            }
            words.add(script.toString());
            words.addAll(arguments);
            ProcessBuilder command = new ProcessBuilder(words).directory(directory.toFile());
            command.environment().put("JAVA_HOME", System.getProperty("java.home"));
            command.environment().put("JAVA_OPTS", String.join(" ", javaOptions));
            command.environment().put("TMPDIR", scratch().toString());
            command.environment().putAll(environment);
            return command;
        }

        /** Starts a crawl of the seeds into the folder {@code job}, with no delay between requests. */
        public HarrowProcess startCrawl(List<String> seeds, String... options) throws IOException {
            List<String> arguments = new ArrayList<>(List.of("crawl", "--out", "job", "--delay", "0"));
            arguments.addAll(seeds);
            arguments.addAll(List.of(options));
            return start(arguments.toArray());
        }

        /** Like {@link #startCrawl}, and waits for the end. */
        public HarrowProcess crawl(List<String> seeds, String... options) throws IOException {
            return finished(startCrawl(seeds, options));
        }

        /** Starts the process and waits for its end. */
        public HarrowProcess run(Object... arguments) throws IOException {
            return finished(start(arguments));
        }

        private static HarrowProcess finished(HarrowProcess process) {
            try (process) {
                process.awaitExit();
                return process;
            }
        }

        private void requireOwnProcess() {
            if (warm) {
                throw new IllegalStateException("A warm JVM has started already; use HarrowProcess.in");
            }
        }

        private Path scratch() throws IOException {
            return Files.createDirectories(directory.resolve(".process").toAbsolutePath());
        }
    }
}
