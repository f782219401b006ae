package org.harrow.engine.seeds;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/** Asks Linux whether a file is open for writing, which shows a writer that has paused. Other systems never say so. */
final class OpenFiles {
    private OpenFiles() {}

    static boolean isBeingWritten(Path file) {
        try {
            Path real = file.toRealPath();
            return entries(new File("/proc"))
                    .filter(process -> Character.isDigit(process.getName().charAt(0)))
                    .flatMap(process -> entries(new File(process, "fd")))
                    .anyMatch(descriptor -> writes(descriptor.toPath(), real));
        } catch (IOException _) {
            return false;
        }
    }

    /** The permissions of a descriptor's link are its access mode. */
    private static boolean writes(Path descriptor, Path file) {
        try {
            return Files.readSymbolicLink(descriptor).equals(file)
                    && Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE);
        } catch (IOException _) {
            // The descriptor has been closed, or is another user's.
            return false;
        }
    }

    private static Stream<File> entries(File folder) {
        return Arrays.stream(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
    }
}
