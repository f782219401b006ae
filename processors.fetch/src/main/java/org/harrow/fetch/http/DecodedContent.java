package org.harrow.fetch.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.entity.DeflateInputStream;
import org.brotli.dec.BrotliInputStream;
import org.harrow.api.bulk.Turns;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Spool;
import org.harrow.api.plugin.Visit;
import org.jspecify.annotations.Nullable;

/** A payload without its content coding, unpacked on first use and up to a limit. Any thread may read it. */
final class DecodedContent implements Body {
    private static final Set<String> KNOWN_CODINGS = Set.of("gzip", "x-gzip", "deflate", "br");
    private static final int MAX_LAYERS = 3;
    private static final int BUFFER_SIZE = 16 << 10;
    private static final int READS_PER_TURN = 64;

    private final Body payload;
    private final List<String> codings;
    private final Visit visit;
    private @Nullable Body decoded;
    private @Nullable String annotation;

    private DecodedContent(Body payload, List<String> codings, Visit visit) {
        this.payload = payload;
        this.codings = codings;
        this.visit = visit;
    }

    /** As in browsers, a coding that is none, such as {@code utf-8}, is passed over. */
    static Body of(Body payload, List<String> codings, Visit visit) {
        if (codings.isEmpty() || payload.size() == 0) {
            return payload;
        }
        List<String> outermostFirst = codings.reversed().stream()
                .filter(KNOWN_CODINGS::contains)
                .limit(MAX_LAYERS)
                .toList();
        return new DecodedContent(payload, outermostFirst, visit);
    }

    /** What went wrong, if the content has been read and is incomplete. */
    synchronized Optional<String> annotation() {
        return Optional.ofNullable(annotation);
    }

    @Override
    public long size() {
        return decoded().size();
    }

    @Override
    public InputStream open() throws IOException {
        return decoded().open();
    }

    @Override
    public Optional<ByteBuffer> inMemory() {
        return decoded().inMemory();
    }

    private synchronized Body decoded() {
        if (decoded == null) {
            try {
                Body layer = payload;
                for (String coding : codings) {
                    layer = unpack(layer, coding);
                }
                decoded = layer;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return decoded;
    }

    /** One layer at a time, so that the limit binds the work on each. */
    private Body unpack(Body packed, String coding) throws IOException {
        long limit = SizeLimits.of(SizeLimits.MAX_DECODED_SIZE, visit.settings());
        Spool out = visit.spool();
        byte[] bytes = new byte[BUFFER_SIZE];
        try (InputStream source = packed.open();
                Decoder decoder = new Decoder(source, coding)) {
            int reads = 0;
            for (int read = decoder.read(bytes); read >= 0; read = decoder.read(bytes)) {
                long room = limit - out.size();
                out.write(bytes, 0, (int) Math.min(read, room));
                if (read > room) {
                    annotation = "decodeTrunc";
                    break;
                }
                if (++reads % READS_PER_TURN == 0) {
                    Turns.giveWay();
                }
            }
            if (decoder.failed && annotation == null) {
                annotation = "decodeError";
            }
            // Nothing at all came out of it: most likely the label is wrong and the body is plain.
            return decoder.failed && out.size() == 0 ? packed : out.body();
        }
    }

    /** Ends where the data is damaged, which keeps that apart from a failure to write the spool. */
    private static final class Decoder implements AutoCloseable {
        private InputStream in = InputStream.nullInputStream();
        private boolean failed;

        Decoder(InputStream source, String coding) {
            try {
                in = switch (coding) {
                    case "br" -> new BrotliInputStream(source);
                    case "deflate" -> new DeflateInputStream(source);
                    default -> new GZIPInputStream(source, BUFFER_SIZE);
                };
            } catch (IOException | RuntimeException _) {
                failed = true;
            }
        }

        int read(byte[] bytes) {
            try {
                return in.read(bytes);
            } catch (IOException | RuntimeException _) {
                failed = true;
                return -1;
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
