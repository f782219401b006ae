package org.harrow.write.warc;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.plugin.Body;

/**
 * Writes each record as one gzip member: with libdeflate if its block is in memory, else as a stream with the JDK's
 * deflater. Any thread may call it.
 */
final class RecordCompressor implements AutoCloseable {
    private static final byte[] RECORD_END = {'\r', '\n', '\r', '\n'};
    private static final int CHUNK = 1 << 16;
    private static final int THOROUGH_LEVEL = 6;

    /** A shorter record has so little to find that the middle levels take half as long again, and save 2%. */
    private static final int SHORT_RECORD = 16 << 10;

    /** Visits run on short-lived threads, so codecs are pooled. No more are made than threads compress at once. */
    private final Deque<Codec> idle = new ConcurrentLinkedDeque<>();

    private final boolean useLibdeflate;

    RecordCompressor(boolean useLibdeflate) {
        this.useLibdeflate = useLibdeflate;
    }

    /** Writes the record to {@code out}, and may close it. */
    void write(PendingRecord record, int level, OutputStream out) throws IOException {
        byte[] header = record.header();
        Optional<ByteBuffer> block = record.block().inMemory();
        if (block.isEmpty()) {
            // Only large bodies are on disk. For them the JDK's middle levels cost far more time than they save space.
            stream(header, record.block(), quickest(level), out);
        } else if (useLibdeflate) {
            Codec codec = Objects.requireNonNullElseGet(idle.poll(), Codec::new);
            try {
                codec.write(header, block.get(), record.block().size() < SHORT_RECORD ? quickest(level) : level, out);
            } finally {
                idle.push(codec);
            }
        } else {
            stream(header, record.block(), level, out);
        }
    }

    @Override
    public void close() {
        for (Codec codec = idle.poll(); codec != null; codec = idle.poll()) {
            codec.byLevel.values().forEach(LibdeflateCompressor::close);
        }
    }

    /** The lowest level that compresses, unless the operator has asked for none or for a thorough one. */
    private static int quickest(int level) {
        return level < THOROUGH_LEVEL ? Math.min(level, 1) : level;
    }

    /** Writes a record with the JDK's deflater, and closes {@code out}. */
    static void stream(byte[] header, Body block, int level, OutputStream out) throws IOException {
        byte[] chunk = new byte[Math.clamp(block.size(), 512, CHUNK)];
        try (InputStream in = block.open();
                AdaptiveGzip gzip = new AdaptiveGzip(out, chunk.length, level)) {
            gzip.write(header);
            for (int count = in.readNBytes(chunk, 0, chunk.length);
                    count > 0;
                    count = in.readNBytes(chunk, 0, chunk.length)) {
                gzip.setLevel(Entropy.isIncompressible(chunk, 0, count) ? 0 : level);
                gzip.write(chunk, 0, count);
            }
            gzip.write(RECORD_END);
        }
    }

    private static final class AdaptiveGzip extends GZIPOutputStream {
        AdaptiveGzip(OutputStream out, int bufferSize, int level) throws IOException {
            super(out, bufferSize);
            def.setLevel(level);
        }

        void setLevel(int level) {
            def.setLevel(level);
        }
    }

    /** libdeflate takes only whole buffers, so header and block are joined in one that is used again. */
    private static final class Codec {
        private static final int KEPT_BYTES = 512 << 10;

        private final Map<Integer, LibdeflateCompressor> byLevel = new HashMap<>();
        private final byte[] keptInput = new byte[KEPT_BYTES];
        private final byte[] keptOutput = new byte[KEPT_BYTES];

        void write(byte[] header, ByteBuffer block, int level, OutputStream out) throws IOException {
            int blockLength = block.remaining();
            int length = header.length + blockLength + RECORD_END.length;
            byte[] input = length <= KEPT_BYTES ? keptInput : new byte[length];
            ByteBuffer.wrap(input).put(header).put(block).put(RECORD_END);
            LibdeflateCompressor compressor = byLevel.computeIfAbsent(
                    Entropy.isIncompressible(input, header.length, blockLength) ? 0 : level,
                    chosen -> new LibdeflateCompressor(chosen));
            int bound = compressor.gzipCompressBound(length);
            byte[] output = bound <= KEPT_BYTES ? keptOutput : new byte[bound];
            out.write(output, 0, compressor.gzipCompress(input, 0, length, output, 0, bound));
        }
    }
}
