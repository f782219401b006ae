package org.harrow.console.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** {@code .console} in the jobs folder, where the password and the keys are kept for the owner alone. */
public final class PrivateFolder {
    private final Path path;

    public PrivateFolder(Path jobsDirectory) throws IOException {
        path = Files.createDirectories(jobsDirectory.resolve(".console"));
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** A temporary file is made for its owner alone, and keeps that when it is renamed. */
    public Path write(String name, byte[] content) throws IOException {
        Path draft = Files.write(Files.createTempFile(path, name, ".new"), content);
        return Files.move(draft, resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
