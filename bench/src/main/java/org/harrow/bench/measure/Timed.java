package org.harrow.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** A process under GNU time, which has the kernel's own figures for it. Closing it kills it if it still runs. */
public final class Timed implements AutoCloseable {
    private static final Path TIME = Path.of("/usr/bin/time");
    private static final Duration GLANCE = Duration.ofMillis(20);

    /** Something to wait for. */
    public interface Condition {
        boolean holds() throws IOException;
    }

    private final String program;
    private final Path output;
    private final Path figures;
    private final long started = System.nanoTime();
    private final Process process;
    private final CompletableFuture<Double> ended;

    private Timed(Path directory, Map<String, String> environment, List<?> command) throws IOException {
        program = command.getFirst().toString();
        output = Files.createTempFile(directory, "output-", ".txt");
        figures = Files.createTempFile(directory, "time-", ".txt");
        List<String> words =
                new ArrayList<>(List.of(TIME.toString(), "-q", "-f", "%U %S %M", "-o", figures.toString()));
        command.forEach(word -> words.add(word.toString()));
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
        ended = process.onExit().thenApply(_ -> seconds());
    }

    /** Starts each word's {@code toString} in a directory, which also gets the output. */
    public static Timed start(Path directory, Map<String, String> environment, List<?> command) throws IOException {
        if (!Files.isExecutable(TIME)) {
            throw new IOException(TIME + " is missing: apt install time");
        }
        return new Timed(Files.createDirectories(directory).toAbsolutePath(), environment, command);
    }

    /** Runs a program that must succeed, and gives its output. */
    public static String run(Path directory, List<?> command) throws IOException {
        try (Timed process = start(directory, Map.of(), command)) {
            process.finish(0);
            return process.output();
        }
    }

    /** A program of the JDK that runs the benchmark. */
    public static Path jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    /** Since the start. */
    public double seconds() {
        return (System.nanoTime() - started) / 1e9;
    }

    public String output() throws IOException {
        return new String(Files.readAllBytes(output), UTF_8);
    }

    /** Waits for a condition, and fails if the process ends without it. */
    public void await(String what, Condition condition) throws IOException {
        for (boolean alive = true; !condition.holds(); alive = process.isAlive()) {
            if (!alive) {
                throw failure("ended before " + what);
            }
            LockSupport.parkNanos(GLANCE.toNanos());
        }
    }

    /** Waits for the end, which must come with one of these exit codes. */
    public Usage finish(int... exitCodes) throws IOException {
        double wall = ended.join();
        if (IntStream.of(exitCodes).noneMatch(code -> code == process.exitValue())) {
            throw failure("ended with " + process.exitValue());
        }
        String[] fields = Files.readString(figures).strip().split(" ", -1);
        double cpu = Double.parseDouble(fields[0]) + Double.parseDouble(fields[1]);
        return new Usage(wall, cpu, Long.parseLong(fields[2]) * 1024 / 1e6);
    }

    /** Sends SIGTERM. */
    public void terminate() {
        process.children().forEach(ProcessHandle::destroy);
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        kill();
        ended.join();
    }

    private IOException failure(String how) throws IOException {
        String said = output();
        return new IOException(program + " " + how + "; the end of " + output + ":\n"
                + said.substring(Math.max(0, said.length() - 2_000)));
    }
}
