package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.control.Job;

/** Reads the end of a job's log. */
final class LogEnd {
    private static final int BYTES = 64 << 10;

    private LogEnd() {}

    /** The last whole lines, newest first; none if the log is missing or a link that leads out of the job. */
    static List<String> of(Job job, Path log, int count) {
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            if (!log.toRealPath().startsWith(job.directory())) {
                return List.of();
            }
            long length = file.length();
            byte[] bytes = new byte[(int) Math.min(length, BYTES)];
            file.seek(length - bytes.length);
            file.readFully(bytes);
            String text = new String(bytes, UTF_8);
            List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .skip(length > BYTES ? 1 : 0)
                    .toList();
            return lines.reversed().stream().limit(count).toList();
        } catch (IOException _) {
            return List.of();
        }
    }
}
