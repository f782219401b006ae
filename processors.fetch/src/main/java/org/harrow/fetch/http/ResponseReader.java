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
    private static final int MAX_TRAILERS = 100;

    private final ByteArrayOutputStream early = new ByteArrayOutputStream(BUFFER_SIZE);
    private final CharArrayBuffer line = new CharArrayBuffer(128);
    private final SessionInputBufferImpl buffer;
    private final WireTap tap;
    private final int maxHead;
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
        return Arrays.copyOfRange(early.toByteArray(), headStart, headEnd);
    }

    /** The body without its framing. Reading it appends the wire's bytes to the spool, perhaps with some surplus. */
    InputStream openBody(long length, Spool wire) throws IOException {
        wire.write(early.toByteArray(), headEnd, early.size() - headEnd);
        tap.divertTo(wire);
        if (length == ResponseHead.CHUNKED) {
            Http1Config limits = Http1Config.custom()
                    .setMaxLineLength(maxHead / MAX_TRAILERS + BUFFER_SIZE)
                    .setMaxHeaderCount(MAX_TRAILERS)
                    .build();
            return new ChunkedInputStream(buffer, tap, limits);
        }
        return length == ResponseHead.UNTIL_CLOSE
                ? new IdentityInputStream(buffer, tap)
                : new ContentLengthInputStream(buffer, tap, length);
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
        line.clear();
        if (buffer.readLine(line, tap) < 0) {
            throw new ConnectionClosedException("the server closed it");
        }
        return line.toString();
    }
}
