package org.harrow.commands.why;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds URLs in a JSON Lines log, from its end towards its start. It holds one block, searches that as text, and parses
 * only the lines that match. One thread uses it.
 */
final class BackwardLog implements Closeable {
    /** Far more than a line, whose URLs and title are bounded. */
    private static final int BLOCK = 1 << 19;

    private final @Nullable RandomAccessFile file;
    private final byte[] bytes = new byte[BLOCK];
    /** Whole lines, one character for each byte. */
    private String block = "";

    private long blockStart;
    /** The part of the block before this index is not searched yet. */
    private int cursor;

    /** A file that is not there is an empty log. */
    BackwardLog(Path path) throws IOException {
        file = Files.exists(path) ? new RandomAccessFile(path.toFile(), "r") : null;
        restart();
    }

    /** Goes back to the end of the log. */
    void restart() throws IOException {
        block = "";
        cursor = 0;
        blockStart = file == null ? 0 : file.length();
    }

    /** The nearest line about the URL before the last one found. */
    Optional<LogEntry> find(String url) throws IOException {
        // A quote within a value is escaped, so this can only match the field itself.
        String field = "\"url\":\"" + url.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        do {
            // Searching forwards is many times faster, and most blocks have no match.
            if (block.indexOf(field, 0, cursor) < 0) {
                continue;
            }
            for (int at = block.lastIndexOf(field, cursor - 1); at >= 0; at = block.lastIndexOf(field, cursor - 1)) {
                cursor = block.lastIndexOf('\n', at) + 1;
                int end = block.indexOf('\n', at);
                Optional<LogEntry> entry = LogEntry.parse(
                        block.substring(cursor, end < 0 ? block.length() : end).getBytes(ISO_8859_1));
                if (entry.isPresent()) {
                    return entry;
                }
            }
        } while (readEarlierBlock());
        return Optional.empty();
    }

    private boolean readEarlierBlock() throws IOException {
        cursor = 0;
        if (file == null || blockStart == 0) {
            return false;
        }
        int length = (int) Math.min(BLOCK, blockStart);
        blockStart -= length;
        file.seek(blockStart);
        file.readFully(bytes, 0, length);
        // The first line began earlier, so it is left to the next block, unless it is all that this one holds.
        int lineEnd = 0;
        while (lineEnd < length - 1 && bytes[lineEnd] != '\n') {
            lineEnd++;
        }
        int firstWhole = blockStart == 0 ? 0 : (lineEnd + 1) % length;
        block = new String(bytes, firstWhole, length - firstWhole, ISO_8859_1);
        blockStart += firstWhole;
        cursor = block.length();
        return true;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
