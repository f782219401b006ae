package org.harrow.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A log of rare lines that no commit depends on. A line that a full disk refuses is lost. Any thread may write to it. */
public record PlainLog(Path file) {
    public void append(String lines) {
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write((lines + "\n").getBytes(UTF_8));
        } catch (IOException _) {
            // The job holds for the same reason, and says so on the console.
        }
    }
}
