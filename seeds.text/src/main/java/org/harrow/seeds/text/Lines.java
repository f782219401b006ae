package org.harrow.seeds.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.harrow.api.plugin.SeedSink;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a plain or gzipped file, in bounded memory whatever the file holds. For one thread. */
final class Lines implements Closeable {
    /** Four times the longest URL. */
    static final int MAX_LENGTH = 131_072;

    /** Takes one line, and throws IllegalArgumentException with words for the operator if it is bad. */
    interface Handler {
        void take(Line line) throws IOException;
    }

    private final String name;
    private final Reader reader;
    private final Deque<Line> returned = new ArrayDeque<>();
    private final char[] buffer = new char[32_768];
    private final StringBuilder pending = new StringBuilder();
    private int position;
    private int limit;
    private boolean afterCarriageReturn;
    private long number;

    private Lines(String name, Reader reader) {
        this.name = name;
        this.reader = reader;
    }

    /** Opens a file whose encoding is that of its byte order mark, or else {@code unmarked}. */
    static Lines of(Path file, Charset unmarked) throws IOException {
        String name = file.getFileName().toString();
        InputStream raw = Files.newInputStream(file);
        try {
            BOMInputStream text = BOMInputStream.builder()
                    .setInputStream(Signature.of(file) == Signature.GZIP ? new GZIPInputStream(raw, 65_536) : raw)
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : unmarked;
            return new Lines(name, new InputStreamReader(text, charset));
        } catch (IOException e) {
            raw.close();
            throw new IOException(name + " cannot be read: " + e.getMessage(), e);
        }
    }

    String name() {
        return name;
    }

    /** Hands over each remaining line that is neither blank nor a comment, and reports the bad ones. */
    void forEach(SeedSink sink, Handler handler) throws IOException {
        for (Line line = next(); line != null; line = next()) {
            try {
                if (!line.isIdle()) {
                    handler.take(line);
                }
            } catch (IllegalArgumentException e) {
                sink.reject(name + ":" + line.number(), String.valueOf(e.getMessage()));
            }
        }
    }

    /** Makes {@link #next} give these lines again. */
    void unread(List<Line> lines) {
        lines.reversed().forEach(returned::addFirst);
    }

    /** The next line, which may end in LF, CRLF or CR; null at the end. */
    @Nullable
    Line next() throws IOException {
        if (!returned.isEmpty()) {
            return returned.removeFirst();
        }
        pending.setLength(0);
        while (position < limit || fill()) {
            if (afterCarriageReturn && buffer[position] == '\n') {
                position++;
            }
            afterCarriageReturn = false;
            int start = position;
            int end = start;
            while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
                end++;
            }
            if (pending.length() <= MAX_LENGTH) {
                pending.append(buffer, start, end - start);
            }
            position = end;
            if (end < limit) {
                afterCarriageReturn = buffer[position++] == '\r';
                return pendingLine();
            }
        }
        return pending.isEmpty() ? null : pendingLine();
    }

    private Line pendingLine() {
        return new Line(++number, pending.toString(), pending.length() > MAX_LENGTH);
    }

    private boolean fill() throws IOException {
        try {
            position = 0;
            limit = Math.max(0, reader.read(buffer));
            return limit > 0;
        } catch (IOException e) {
            throw new IOException(name + " cannot be read past line " + number + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
