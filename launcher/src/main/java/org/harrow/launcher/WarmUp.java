package org.harrow.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the JVM's ahead-of-time cache, by letting it watch a short crawl of {@link PracticeSites}. The cache holds parsed
 * classes, and profiles by which the JDK's own code is compiled at once. Each class is checked against its bundle when
 * it is loaded, so a cache cannot keep old code alive.
 */
public final class WarmUp {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private WarmUp() {}

    /** Takes the start script, and the cache's file. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path cache = Path.of(arguments[1]);
        Path folder = Files.createTempDirectory("harrow-warm-up");
        Path log = folder.resolve("output.txt");
        System.out.println("Warming Harrow up with a short crawl on loopback...");
        boolean made;
        try (PracticeSites sites = new PracticeSites()) {
            List<String> command = new ArrayList<>(List.of(arguments[0], "crawl", "--out", "job", "--delay", "0"));
            command.addAll(sites.seeds());
            ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
            builder.environment().put("JAVA_OPTS", "-XX:AOTCacheOutput=harrow.aot");
            Process crawl = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            made = crawl.waitFor(PATIENCE) && crawl.exitValue() == 0 && Files.exists(folder.resolve("harrow.aot"));
            crawl.destroyForcibly().waitFor();
        }
        if (!made) {
            System.err.println(
                    "harrow: the warm-up failed; see " + log + ". Harrow works without it, but starts more slowly.");
            System.exit(1);
        }
        // Other processes may be starting, and must see the whole cache or none.
        Path part = cache.resolveSibling(cache.getFileName() + ".part");
        Files.write(part, Files.readAllBytes(folder.resolve("harrow.aot")));
        Files.move(part, cache, StandardCopyOption.ATOMIC_MOVE);
        BundleCache.delete(folder);
    }
}
