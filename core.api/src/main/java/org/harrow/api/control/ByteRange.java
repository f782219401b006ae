package org.harrow.api.control;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The part of a file that a web client asks for.
 *
 * @param end exclusive
 * @param size the file's when it was asked for; a log may grow meanwhile
 * @param isPartial whether the request's range is honoured, so that the answer is 206 or 416
 */
public record ByteRange(long start, long end, long size, boolean isPartial) {
    private static final Pattern RANGE = Pattern.compile("bytes=(?:(\\d{1,18})-(\\d{0,18})|-(\\d{1,18}))");

    /** From the headers Range and If-Range. Several ranges, a backward or a conditional one get the whole file, as RFC 9110 allows. */
    public static ByteRange asked(@Nullable String range, @Nullable String ifRange, long size) {
        ByteRange whole = new ByteRange(0, size, size, false);
        Matcher bounds = RANGE.matcher(String.valueOf(range));
        if (ifRange != null || !bounds.matches()) {
            return whole;
        } else if (bounds.group(3) != null) {
            return new ByteRange(Math.max(0, size - Long.parseLong(bounds.group(3))), size, size, true);
        }
        long first = Long.parseLong(bounds.group(1));
        long end = bounds.group(2).isEmpty() ? Long.MAX_VALUE : Long.parseLong(bounds.group(2)) + 1;
        return end <= first ? whole : new ByteRange(first, Math.min(end, size), size, true);
    }

    public boolean isSatisfiable() {
        return !isPartial || start < end;
    }

    public long length() {
        return end - start;
    }

    /** The value of Content-Range, for a partial answer. */
    public String contentRange() {
        return "bytes " + (isSatisfiable() ? start + "-" + (end - 1) : "*") + "/" + size;
    }

    public void copy(Path file, OutputStream out) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(start);
            byte[] block = new byte[64 << 10];
            for (long left = length(); left > 0; left -= block.length) {
                int count = (int) Math.min(left, block.length);
                in.readFully(block, 0, count);
                out.write(block, 0, count);
            }
        }
    }
}
