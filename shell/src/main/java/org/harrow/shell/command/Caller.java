package org.harrow.shell.command;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Who runs a command.
 *
 * @param job the folder that the caller named with {@code --out}
 * @param attached whether the caller is another process, so that this one may have jobs to choose from
 */
public record Caller(Path workingDirectory, Optional<Path> job, boolean attached) {
    /**
     * This process's working directory. Every path on its command line is resolved against it. Unlike the empty path,
     * it follows {@code user.dir}, which the tests set for each command that shares a JVM.
     */
    public static Path here() {
        return Path.of(System.getProperty("user.dir"));
    }
}
