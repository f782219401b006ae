package org.harrow.itest;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.harrow.launcher.RepeatingLauncher;

/**
 * The distribution under a {@link RepeatingLauncher}. Loading and compiling Harrow takes longer than a test's
 * usual command, so tests take turns in such a process. Commands that overlap get one each. Any thread may call it.
 */
final class WarmJvm {
    private static final Deque<WarmJvm> IDLE = new ConcurrentLinkedDeque<>();

    private final Process process;

    private WarmJvm() throws IOException {
        Path classes = Path.of(URI.create(RepeatingLauncher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Path folder = Files.createTempDirectory(classes.resolveSibling("."), "warm-jvm-");
        // The main class in this file comes before the start script's own, which thus becomes an argument.
        Files.writeString(
                folder.resolve("options"),
                "-cp \"%s/lib/*:%s\" %s"
                        .formatted(HarrowProcess.distribution(), classes, RepeatingLauncher.class.getName()));
        process = HarrowProcess.in(folder)
                .javaOption("@options")
                .command(List.of())
                .redirectError(folder.resolve("errors.txt").toFile())
                .start();
    }

    static HarrowProcess start(Path directory, List<String> words, Path out, Path err) throws IOException {
        IDLE.removeIf(waiting -> !waiting.process.isAlive());
        WarmJvm idle = IDLE.poll();
        WarmJvm jvm = idle == null ? new WarmJvm() : idle;
        DataOutputStream request = new DataOutputStream(jvm.process.getOutputStream());
        request.writeUTF(directory.toRealPath().toString());
        request.writeUTF(out.toString());
        request.writeUTF(err.toString());
        request.writeInt(words.size());
        for (String word : words) {
            request.writeUTF(word);
        }
        request.flush();
        CompletableFuture<Integer> exit = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> jvm.awaitAnswer(exit));
        return new HarrowProcess(jvm.process.toHandle(), exit, out, err);
    }

    private void awaitAnswer(CompletableFuture<Integer> exit) {
        try {
            int status = process.getInputStream().read();
            if (status < 0) {
                exit.complete(process.onExit().join().exitValue());
                return;
            }
            synchronized (exit) {
                if (process.toHandle().isAlive()) {
                    IDLE.push(this);
                }
                exit.complete(status);
            }
        } catch (IOException e) {
            exit.completeExceptionally(new UncheckedIOException(e));
        }
    }
}
