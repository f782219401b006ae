package org.harrow.itest;

import java.io.IOException;
import java.nio.file.Path;

/** A {@code harrow serve} on the folder {@code jobs}, operated through {@code harrow shell -c}. */
final class Served implements AutoCloseable {
    static final String NO_DELAY = " --set politeness.min-delay=0 --set politeness.max-delay=0";

    private final Path folder;
    private final HarrowProcess process;

    Served(Path folder) throws IOException {
        this(HarrowProcess.warm(folder));
    }

    Served(HarrowProcess.Builder harrow) throws IOException {
        folder = harrow.directory();
        process = harrow.start("serve", "--port", "0");
        process.awaitConsole("Serving the jobs in");
    }

    HarrowProcess process() {
        return process;
    }

    Path job(String name) {
        return folder.resolve("jobs").resolve(name);
    }

    /** Runs commands, which must all succeed, and returns their output. */
    String run(String... commands) throws IOException {
        return shell(String.join("; ", commands)).expectExit(0).out();
    }

    /** Runs commands, the last of which must be refused, and returns the reason. */
    String refusal(String... commands) throws IOException {
        return shell(String.join("; ", commands)).expectExit(2).err();
    }

    HarrowProcess shell(String line) throws IOException {
        return HarrowProcess.warm(folder).run("shell", "-c", line);
    }

    @Override
    public void close() {
        process.stop();
    }
}
