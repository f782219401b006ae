package org.harrow.extract;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import org.harrow.api.bulk.Turns;
import org.harrow.api.html.Encodings;

/** A cursor for tokenizers, over text of any length, with a few characters of lookahead. */
public final class Chars {
    /** What {@link #peek} and {@link #next} answer after the last character. */
    public static final int END = -1;

    private static final int BUFFER = 8192;
    private static final int LOOKAHEAD = 32;

    private final Reader source;
    private final char[] buffer;
    private final Turns turns = new Turns();
    private int position;
    private int limit;
    private boolean drained;

    private Chars(Reader source, int capacity) {
        this.source = source;
        buffer = new char[capacity];
    }

    public static Chars of(String text) {
        return new Chars(new StringReader(text), Math.clamp(text.length(), LOOKAHEAD, BUFFER));
    }

    /** Decodes as the Encoding Standard does: a byte order mark wins over the given encoding. The caller closes. */
    public static Chars of(InputStream bytes, Charset encoding) throws IOException {
        InputStream in = bytes.markSupported() ? bytes : new BufferedInputStream(bytes);
        in.mark(2);
        int mark = in.read() << 8 | in.read();
        in.reset();
        Charset marked = mark == 0xFEFF || mark == 0xFFFE ? UTF_16 : mark == 0xEFBB ? UTF_8 : encoding;
        return new Chars(Encodings.reader(in, marked), BUFFER);
    }

    public int peek() throws IOException {
        return peek(0);
    }

    public int peek(int ahead) throws IOException {
        return position + ahead < limit || fill(ahead) ? buffer[position + ahead] : END;
    }

    public int next() throws IOException {
        return position < limit || fill(0) ? buffer[position++] : END;
    }

    /** Moves past the text if it comes next. */
    public boolean take(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) {
                return false;
            }
        }
        position += text.length();
        return true;
    }

    /** Moves past the next occurrence of the text, or to the end. */
    public void skipPast(String text) throws IOException {
        while (!take(text) && next() != END) {
            // The condition does the work.
        }
    }

    public void skipSpace() throws IOException {
        while (isSpace(peek())) {
            position++;
        }
    }

    /** The rest of the line without the space around it. What goes beyond {@code maxLength} is dropped. */
    public String line(int maxLength) throws IOException {
        var line = new StringBuilder();
        for (int c = next(); c != END && c != '\n' && c != '\r'; c = next()) {
            append(line, c, maxLength);
        }
        return line.toString().strip();
    }

    /** Appends a code point, unless the text has grown past {@code maxLength}, which its length then shows. */
    public static void append(StringBuilder text, int c, int maxLength) {
        if (text.length() <= maxLength) {
            text.appendCodePoint(c);
        }
    }

    /** White space as HTML and CSS have it. */
    public static boolean isSpace(int c) {
        return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f');
    }

    private boolean fill(int ahead) throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        turns.count(position);
        limit -= position;
        position = 0;
        while (limit <= ahead && !drained) {
            int count = source.read(buffer, limit, buffer.length - limit);
            drained = count < 0;
            limit += Math.max(0, count);
        }
        return ahead < limit;
    }
}
