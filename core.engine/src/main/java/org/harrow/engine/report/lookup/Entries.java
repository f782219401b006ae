package org.harrow.engine.report.lookup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/**
 * The index's entry for a line: a hash of its URL, and then its distance from the start of its {@link Run}. Entries are
 * positive, so they sort by hash, and the lines of one URL in the order in which they were written.
 */
final class Entries {
    static final int DISTANCE_BITS = 34;
    static final long MAX_DISTANCE = (1L << DISTANCE_BITS) - 1;

    private static final String FIELD = "\"url\":\"";

    /** Far more than a line has up to the end of its URL. */
    private static final int OVERHANG = 256 << 10;

    private Entries() {}

    /** As it stands in a line. A quote within a value is escaped, so nothing but the field itself looks like this. */
    static String field(String url) {
        return FIELD + url.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** The greatest entry that a line with this field can have. */
    static long last(String field) {
        return first(field.getBytes(ISO_8859_1), 0, field.length()) | MAX_DISTANCE;
    }

    /** The sorted entries of the lines that start in a stretch of the log. */
    static long[] of(RandomAccessFile log, long from, int length) throws IOException {
        // The byte before the stretch tells whether a line starts with it.
        int lead = from == 0 ? 0 : 1;
        byte[] bytes = new byte[Math.clamp(log.length() - from + lead, 0, lead + length + OVERHANG)];
        log.seek(from - lead);
        log.readFully(bytes);
        String text = new String(bytes, ISO_8859_1);
        LongStream.Builder entries = LongStream.builder();
        int end = Math.min(lead + length, bytes.length);
        for (int line = lead == 0 ? 0 : after(text, 0); line < end; line = after(text, line)) {
            int field = text.indexOf(FIELD, line);
            if (field < 0) {
                break;
            }
            int quote = field + FIELD.length();
            while (quote < bytes.length && bytes[quote] != '"') {
                quote += bytes[quote] == '\\' ? 2 : 1;
            }
            if (quote < bytes.length) {
                entries.add(first(bytes, field, quote + 1) | (line - lead));
            }
        }
        long[] sorted = entries.build().toArray();
        Arrays.sort(sorted);
        return sorted;
    }

    private static int after(String text, int inLine) {
        int end = text.indexOf('\n', inLine);
        return end < 0 ? text.length() : end + 1;
    }

    private static long first(byte[] bytes, int from, int to) {
        CRC32C hash = new CRC32C();
        hash.update(bytes, from, to - from);
        return (hash.getValue() << DISTANCE_BITS) & Long.MAX_VALUE;
    }
}
