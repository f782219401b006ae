package org.harrow.write.warc;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Spool;
import org.harrow.api.plugin.Visit;
import org.netpreserve.jwarc.DecodedBody;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.MessageBody;
import org.netpreserve.jwarc.WarcCaptureRecord;
import org.netpreserve.jwarc.WarcDigest;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcResponse;

/** Reads a response record back into a {@link Capture}. */
public final class StoredCapture {
    /** A compression bomb is decoded no further than this. */
    private static final long MAX_CONTENT = 256 << 20;

    private static final Map<String, DecodedBody.Encoding> CODINGS = Map.of(
            "gzip", DecodedBody.Encoding.GZIP,
            "x-gzip", DecodedBody.Encoding.GZIP,
            "deflate", DecodedBody.Encoding.DEFLATE,
            "br", DecodedBody.Encoding.BROTLI);

    private StoredCapture() {}

    /** The capture's bodies live until {@code owner} is closed. It has no request. */
    public static Capture read(Path warc, long offset, Visit owner) throws IOException {
        try (FileChannel file = FileChannel.open(warc)) {
            WarcResponse record = responseAt(file, offset);
            return of(record, record.http(), warc, offset, owner, Long.MAX_VALUE);
        } catch (IllegalArgumentException e) {
            throw new IOException("the response is malformed: " + e.getMessage(), e);
        }
    }

    /** Reads about {@code limit} bytes of the payload and of the content. A revisit has neither. */
    static Capture of(WarcCaptureRecord record, HttpResponse http, Path warc, long offset, Visit owner, long limit)
            throws IOException {
        Spool payload = owner.spool();
        if (record instanceof WarcResponse) {
            copy(http.body(), payload, limit);
        }
        List<Headers.Field> fields = new ArrayList<>();
        http.headers()
                .map()
                .forEach((name, values) -> values.forEach(value -> fields.add(new Headers.Field(name, value))));
        Headers headers = new Headers(fields);
        Body response = new Block(warc, offset, record.body().size());
        return new Capture(
                http.status(),
                headers,
                payload.body(),
                record.payloadDigest().map(WarcDigest::prefixedBase32).orElse(""),
                decode(payload.body(), headers, owner, Math.min(limit, MAX_CONTENT)),
                Arrays.stream(Capture.Truncation.values())
                        .filter(reason ->
                                reason.name().equals(record.truncated().name()))
                        .findFirst(),
                new Capture.Wire(
                        record.date(),
                        Duration.ZERO,
                        record.ipAddress(),
                        Body.EMPTY,
                        response,
                        http.serializeHeader().length));
    }

    /** The bytes from the wire, which few extractors ask for. */
    private record Block(Path warc, long offset, long size) implements Body {
        @Override
        public InputStream open() throws IOException {
            FileChannel file = FileChannel.open(warc);
            return new FilterInputStream(responseAt(file, offset).body().stream()) {
                @Override
                public void close() throws IOException {
                    file.close();
                }
            };
        }

        @Override
        public Optional<ByteBuffer> inMemory() {
            return Optional.empty();
        }
    }

    private static WarcResponse responseAt(FileChannel file, long offset) throws IOException {
        if (new WarcReader(file.position(offset)).next().orElse(null) instanceof WarcResponse response) {
            return response;
        }
        throw new IOException("no response record starts here");
    }

    private static Body decode(Body payload, Headers headers, Visit owner, long limit) throws IOException {
        DecodedBody.Encoding coding =
                CODINGS.get(headers.first("Content-Encoding").orElse("").strip().toLowerCase(Locale.ROOT));
        if (coding == null || payload.size() == 0) {
            return payload;
        }
        Spool content = owner.spool();
        try (InputStream in = payload.open();
                MessageBody decoded = DecodedBody.create(Channels.newChannel(in), coding)) {
            copy(decoded, content, limit);
        }
        return content.body();
    }

    private static void copy(MessageBody from, Spool to, long limit) throws IOException {
        byte[] chunk = new byte[1 << 14];
        InputStream in = from.stream();
        for (int count = readSome(in, chunk); count >= 0 && to.size() < limit; count = readSome(in, chunk)) {
            to.write(chunk, 0, count);
        }
    }

    /** A response that was cut, or that its server encoded wrongly, ends there: its beginning still has links. */
    private static int readSome(InputStream in, byte[] chunk) {
        try {
            return in.read(chunk);
        } catch (IOException _) {
            return -1;
        }
    }
}
