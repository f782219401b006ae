package org.harrow.fetch.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.hc.core5.http.MalformedChunkCodingException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.harrow.api.bulk.PayloadDigest;
import org.harrow.api.bulk.Turns;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Capture.Truncation;
import org.harrow.api.plugin.Spool;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.PageRequest;
import org.harrow.fetch.net.Lease;

/** Reads one body to its end or to a limit. The payload is a part of the wire's spool, unless it came in chunks. */
final class Download {
    /** The note that says in words why a body is incomplete. */
    private static final String CUT_NOTE = "cut";

    private static final int BUFFER_SIZE = 32 << 10;
    private static final int READS_PER_TURN = 16;

    private final Visit visit;
    private final Lease lease;
    private final ResponseReader reader;
    private final ResponseHead head;
    private final long length;
    private final PayloadDigest digest = new PayloadDigest();

    Download(Visit visit, Lease lease, ResponseReader reader, ResponseHead head) {
        this.visit = visit;
        this.lease = lease;
        this.reader = reader;
        this.head = head;
        this.length = PageRequest.of(visit).method().equals("HEAD") ? 0 : head.bodyLength();
    }

    /** @throws IOException only if a spool cannot be written */
    Capture capture(byte[] request, boolean signedIn) throws IOException {
        byte[] headBytes = ResponseMask.apply(reader.headBytes(), signedIn);
        Spool wire = visit.spool();
        wire.expect(headBytes.length + Math.clamp(length, 0, Integer.MAX_VALUE));
        wire.write(headBytes);
        Optional<Spool> unchunked = length == ResponseHead.CHUNKED ? Optional.of(visit.spool()) : Optional.empty();
        if (length < 0) {
            lease.transfer().streaming();
        }
        reader.openBody(length, wire);
        Optional<Truncation> truncation = drain(unchunked);
        long end = headBytes.length + reader.bodyBytes();
        Body payload = unchunked.isPresent() ? unchunked.get().body() : wire.body(headBytes.length, end);
        return new Capture(
                head.status(),
                signedIn ? ResponseMask.apply(head.headers()) : head.headers(),
                payload,
                digest.finish(),
                DecodedContent.of(payload, head.tokens("Content-Encoding"), visit),
                truncation,
                new Capture.Wire(
                        lease.start(),
                        lease.elapsed(),
                        lease.connection().address(),
                        Body.of(ByteBuffer.wrap(request)),
                        wire.body(0, end),
                        headBytes.length));
    }

    private Optional<Truncation> drain(Optional<Spool> unchunked) throws IOException {
        Setting<Long> limit = tighterLimit();
        long most = SizeLimits.of(limit, visit.settings());
        byte[] bytes = new byte[length < 0 ? BUFFER_SIZE : (int) Math.min(length, BUFFER_SIZE)];
        for (long reads = 1; reader.bodyBytes() != length; reads++) {
            long room = most - reader.bodyBytes();
            if (room <= 0) {
                return cut(
                        Truncation.LENGTH,
                        "lenTrunc",
                        "the body is longer than " + Quantities.formatSize(most) + " (" + limit + ")");
            }
            int read;
            try {
                read = reader.readBody(bytes, (int) Math.min(bytes.length, room));
            } catch (IOException e) {
                return broken(e);
            }
            if (read < 0) {
                // TLS can report a socket that the watchdog closed as an orderly end.
                return length == ResponseHead.UNTIL_CLOSE ? overrun() : Optional.empty();
            }
            digest.update(bytes, 0, read);
            if (unchunked.isPresent()) {
                unchunked.get().write(bytes, 0, read);
            }
            if (reads % READS_PER_TURN == 0) {
                // A fast server never makes this virtual thread wait, and it would keep its carrier from other hosts.
                Turns.giveWay();
            }
        }
        return Optional.empty();
    }

    private Setting<Long> tighterLimit() {
        Settings settings = visit.settings();
        return length < 0
                        && SizeLimits.of(SizeLimits.MAX_STREAM_SIZE, settings)
                                < SizeLimits.of(SizeLimits.MAX_SIZE, settings)
                ? SizeLimits.MAX_STREAM_SIZE
                : SizeLimits.MAX_SIZE;
    }

    private Optional<Truncation> broken(IOException failure) {
        boolean malformed =
                failure instanceof MalformedChunkCodingException && !(failure instanceof TruncatedChunkException);
        if (failure instanceof WireTap.TooLong) {
            return cut(
                    Truncation.LENGTH,
                    "lenTrunc",
                    "a chunk's extensions or the trailers are too long (" + SizeLimits.MAX_HEAD_KIB + ")");
        }
        return overrun()
                .or(() -> malformed
                        ? cut(Truncation.DISCONNECT, "badChunk", "the body's chunks are malformed")
                        : cut(Truncation.DISCONNECT, "disconnectTrunc", "the connection ended before the body did"));
    }

    private Optional<Truncation> overrun() {
        return lease.transfer().overrun().flatMap(reason -> cut(Truncation.TIME, "timeTrunc", reason));
    }

    private Optional<Truncation> cut(Truncation truncation, String annotation, String reason) {
        visit.annotate(annotation);
        visit.note(CUT_NOTE, reason);
        return Optional.of(truncation);
    }
}
