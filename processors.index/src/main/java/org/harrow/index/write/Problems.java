package org.harrow.index.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;

/** The log of captures that were indexed in part or not at all. Any thread may add to it. */
public final class Problems {
    private final Path log;
    private long count;

    Problems(Path log) {
        this.log = log;
    }

    /** One line about what went wrong. */
    public static String describe(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; depth < 10 && cause.getCause() != null && !(cause instanceof RefusedException); depth++) {
            cause = cause.getCause();
        }
        String message = cause.getMessage();
        boolean plain = message != null && (cause instanceof RefusedException || cause.getClass() == IOException.class);
        return Printable.line(
                plain
                        ? String.valueOf(message)
                        : cause.getClass().getSimpleName() + (message == null ? "" : ": " + message));
    }

    void add(String warc, long offset, String problem) {
        add(warc + " " + offset + " " + problem);
    }

    synchronized void add(String problem) {
        count++;
        try {
            Files.write(
                    log,
                    (Printable.line(problem) + "\n").getBytes(UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized long count() {
        return count;
    }
}
