package org.harrow.console.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lines from the end of a log backwards, newest first, found within a fixed amount of reading.
 *
 * @param older the offset before which the search can go on; 0 at the start of the log
 */
public record LogTail<T>(List<T> found, long older) {
    /** Far more than a line, whose URLs and title are bounded. */
    private static final int BLOCK = 512 << 10;

    private static final int MAX_BLOCKS = 12;

    /** @param pick makes something of a line, or passes over it */
    static <T> LogTail<T> read(Optional<Path> log, long before, int limit, Function<String, Optional<T>> pick)
            throws IOException {
        List<T> found = new ArrayList<>();
        if (log.isEmpty()) {
            return new LogTail<>(found, 0);
        }
        try (RandomAccessFile file = new RandomAccessFile(log.get().toFile(), "r")) {
            long position = Math.min(before, file.length());
            byte[] block = new byte[(int) Math.min(BLOCK, position)];
            for (int blocks = 0; position > 0 && found.size() < limit && blocks < MAX_BLOCKS; blocks++) {
                int length = (int) Math.min(BLOCK, position);
                long start = position - length;
                file.seek(start);
                file.readFully(block, 0, length);
                // A last line without its line break is still being written.
                int end = lineStart(block, length);
                while (end > 0 && found.size() < limit) {
                    int begin = lineStart(block, end - 1);
                    if (begin == 0 && start > 0) {
                        break;
                    }
                    pick.apply(new String(block, begin, end - 1 - begin, UTF_8)).ifPresent(found::add);
                    end = begin;
                }
                position = end == length ? start : start + end;
            }
            return new LogTail<>(found, position);
        }
    }

    private static int lineStart(byte[] block, int from) {
        int index = from;
        while (index > 0 && block[index - 1] != '\n') {
            index--;
        }
        return index;
    }
}
