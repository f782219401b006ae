package org.harrow.fetch.http;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.ChunkedInputStream;
import org.apache.hc.core5.http.impl.io.ContentLengthInputStream;
import org.apache.hc.core5.http.impl.io.IdentityInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.apache.hc.core5.util.CharArrayBuffer;
import org.harrow.api.plugin.Spool;
import org.harrow.fetch.net.Lease;

/**
 * Reads one response from a connection, and knows at each point how many of the wire's bytes belong to it: the session
 * buffer reads ahead, so that is what the tap has seen less what the buffer still holds.
 */
final class ResponseReader {
    private static final int BUFFER_SIZE = 4096;

    /** What a line counts for at least, since a parsed header takes far more memory than a few bytes. */
    private static final int MIN_LINE = 16;

    /** What arrives before the body is opened. It grows to fit the first read, which is often all there is. */
    private static final class Early extends ByteArrayOutputStream {
        byte[] bytes() {
            return buf;
        }
    }

    private final Early early = new Early();
    private final CharArrayBuffer line = new CharArrayBuffer(128);
    private final SessionInputBufferImpl buffer;
    private final WireTap tap;
    private final int maxHead;
    private InputStream body = InputStream.nullInputStream();
    private int lines;
    private int headStart;
    private int headEnd;

    ResponseReader(Lease lease, int maxHead) {
        this.maxHead = maxHead;
        this.tap = new WireTap(lease, early, maxHead);
        this.buffer = new SessionInputBufferImpl(BUFFER_SIZE, maxHead + 1);
    }

    /** The final response's head, after any blank lines and interim responses; empty if what came is not HTTP. */
    Optional<ResponseHead> readHead() throws IOException {
        while (true) {
            headStart = (int) consumed();
            String first = nextLine();
            if (!first.isBlank()) {
                Optional<ResponseHead> head = ResponseHead.read(first, this::nextLine);
                headEnd = (int) consumed();
                if (head.isEmpty() || !head.get().isInterim()) {
                    return head;
                }
            }
        }
    }

    boolean hasReceivedNothing() {
        return tap.count() == 0;
    }

    byte[] headBytes() {
        return Arrays.copyOfRange(early.bytes(), headStart, headEnd);
    }

    /** From here on the wire's bytes are appended to the spool, perhaps with some surplus after the body's. */
    void openBody(long length, Spool wire) throws IOException {
        wire.write(early.bytes(), headEnd, early.size() - headEnd);
        tap.divertTo(wire);
        if (length == ResponseHead.CHUNKED) {
            body = new ChunkedInputStream(
                    buffer,
                    tap,
                    Http1Config.custom().setMaxHeaderCount(maxHead / MIN_LINE).build());
        } else if (length == ResponseHead.UNTIL_CLOSE) {
            body = new IdentityInputStream(buffer, tap);
        } else {
            body = new ContentLengthInputStream(buffer, tap, length);
        }
    }

    /** Reads the body without its framing. A chunk's extensions and the trailers have the same limit as a head. */
    int readBody(byte[] bytes, int length) throws IOException {
        tap.allow((long) length + maxHead);
        return body.read(bytes, 0, length);
    }

    /** The wire's bytes that the body has taken so far. */
    long bodyBytes() {
        return consumed() - headEnd;
    }

    boolean hasSurplus() {
        return buffer.hasBufferedData();
    }

    private long consumed() {
        return tap.count() - buffer.length();
    }

    private String nextLine() throws IOException {
        if (++lines > maxHead / MIN_LINE) {
            throw new WireTap.TooLong();
        }
        line.clear();
        if (buffer.readLine(line, tap) < 0) {
            throw new ConnectionClosedException("the server closed it");
        }
        return line.toString();
    }
}
