package org.harrow.write.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.zip.GZIPInputStream;

/** Reads UTF-8 text by lines. */
public final class Lines {
    /** Takes each line that is not blank, with its number. It may throw IllegalArgumentException for a bad one. */
    @FunctionalInterface
    public interface Reader {
        void line(String text, long number) throws IOException;
    }

    private Lines() {}

    /** Reads a file, unpacking it if its name ends with {@code .gz}. */
    public static void read(Path file, Reader reader) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            read(in, file.toString(), reader);
        }
    }

    /** Reads and closes the stream. A bad line ends the reading with an IOException that names its place. */
    public static void read(InputStream in, String name, Reader reader) throws IOException {
        long number = 0;
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(name.endsWith(".gz") ? new GZIPInputStream(in, 1 << 16) : in, UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String text = ++number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
                if (!text.isBlank()) {
                    reader.line(text, number);
                }
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IOException(name + ":" + number + ": " + e.getMessage(), e);
        }
    }
}
