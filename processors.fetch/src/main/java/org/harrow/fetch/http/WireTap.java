package org.harrow.fetch.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.harrow.api.bulk.BlockInputStream;
import org.harrow.fetch.net.Lease;
import org.harrow.fetch.net.Transfer;

/**
 * Copies what a connection delivers to a sink. A sink that fails throws UncheckedIOException, which passes through
 * everything that takes an IOException for a fault of the network.
 */
final class WireTap extends BlockInputStream {
    /** A head, or the framing of a chunk, is over its limit. */
    static final class TooLong extends IOException {
        private static final long serialVersionUID = 1;
    }

    private final InputStream in;
    private final Transfer transfer;
    private OutputStream sink;
    private long limit;
    private long count;

    WireTap(Lease lease, OutputStream sink, long limit) {
        this.in = lease.connection().in();
        this.transfer = lease.transfer();
        this.sink = sink;
        this.limit = limit;
    }

    void divertTo(OutputStream body) {
        sink = body;
    }

    /** Lets this many bytes through from now on. */
    void allow(long bytes) {
        limit = count + bytes;
    }

    long count() {
        return count;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (count >= limit) {
            throw new TooLong();
        }
        int read = in.read(bytes, offset, (int) Math.min(length, limit - count));
        if (read > 0) {
            count += read;
            transfer.received(read);
            try {
                sink.write(bytes, offset, read);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return read;
    }
}
