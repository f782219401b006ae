package org.harrow.write.verify;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;
import org.harrow.api.bulk.BlockInputStream;
import org.harrow.write.io.Libdeflate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a gzip file one member at a time, as RFC 1952 lays it out. The JDK's stream hides where members start, and
 * jwarc's does not check their CRCs. One thread may use it.
 */
final class GzipMembers extends BlockInputStream {
    private static final int HEADER_CRC = 2;
    private static final int EXTRA = 4;
    private static final int NAME = 8;
    private static final int COMMENT = 16;
    private static final int MAX_WHOLE = 1 << 20;

    private final InputStream file;
    private final ByteBuffer input = ByteBuffer.allocate(2 * MAX_WHOLE).limit(0);
    private final byte[] unpacked = new byte[MAX_WHOLE];
    private final @Nullable LibdeflateDecompressor libdeflate =
            Libdeflate.loads() ? new LibdeflateDecompressor() : null;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    private long filled;
    private boolean exhausted;
    private boolean inMember;

    GzipMembers(InputStream file) {
        this.file = file;
    }

    /** How many bytes of the file have been used: after a member's end, where the next one starts. */
    long position() {
        return filled - input.remaining();
    }

    /** The next member's content, if it is small and sound. Any other is left to {@link #next}, which tells its faults. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffer is this object's own.
    Optional<byte[]> nextWhole() throws IOException {
        if (input.remaining() < MAX_WHOLE && !exhausted) {
            input.compact();
            int count = file.readNBytes(input.array(), input.position(), input.remaining());
            exhausted = count < input.remaining();
            input.position(input.position() + count).flip();
            filled += count;
        }
        if (libdeflate == null || !input.hasRemaining()) {
            return Optional.empty();
        }
        try {
            DecompressionResult result = libdeflate.gzipDecompressEx(
                    input.array(), input.position(), input.remaining(), unpacked, 0, MAX_WHOLE);
            input.position(input.position() + result.inputBytesConsumed());
            return Optional.of(Arrays.copyOf(unpacked, result.outputBytesProduced()));
        } catch (LibdeflateException _) {
            return Optional.empty();
        }
    }

    /** Starts the next member, once the last has been read to its end. Returns false at the end of the file. */
    boolean next() throws IOException {
        if (!fill()) {
            return false;
        }
        if (littleEndian(3) != 0x088b1f) {
            throw new ZipException("no gzip member starts here");
        }
        long flags = littleEndian(1);
        littleEndian(6);
        for (long extra = (flags & EXTRA) == 0 ? 0 : littleEndian(2); extra > 0; extra--) {
            littleEndian(1);
        }
        for (int text : new int[] {NAME, COMMENT}) {
            while ((flags & text) != 0 && littleEndian(1) != 0) {
                // Skips to the text's terminating zero.
            }
        }
        littleEndian((flags & HEADER_CRC) == 0 ? 0 : 2);
        inflater.reset();
        inflater.setInput(input);
        crc.reset();
        inMember = true;
        return true;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (inMember && length > 0) {
            int count = inflate(bytes, offset, length);
            if (count > 0) {
                crc.update(bytes, offset, count);
                return count;
            } else if (inflater.finished()) {
                inMember = false;
                if (littleEndian(4) != crc.getValue()
                        || littleEndian(4) != (inflater.getBytesWritten() & 0xffffffffL)) {
                    throw new ZipException("the gzip checksum does not match");
                }
            } else {
                require();
            }
        }
        return inMember ? 0 : -1;
    }

    @Override
    public void close() {
        inflater.end();
        if (libdeflate != null) {
            libdeflate.close();
        }
    }

    private int inflate(byte[] bytes, int offset, int length) throws ZipException {
        try {
            return inflater.inflate(bytes, offset, length);
        } catch (DataFormatException e) {
            throw new ZipException("the compressed data is damaged: " + e.getMessage());
        }
    }

    private long littleEndian(int bytes) throws IOException {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            require();
            value |= (input.get() & 0xffL) << (8 * i);
        }
        return value;
    }

    private void require() throws IOException {
        if (!fill()) {
            throw new EOFException("the file ends inside a record");
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is this object's own.
    private boolean fill() throws IOException {
        if (!input.hasRemaining()) {
            int count = file.readNBytes(input.array(), 0, input.capacity());
            input.clear().limit(count);
            filled += count;
        }
        return input.hasRemaining();
    }
}
