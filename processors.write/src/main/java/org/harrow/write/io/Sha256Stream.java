package org.harrow.write.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.harrow.api.bulk.BlockInputStream;

/** Counts the bytes written through it and takes their SHA-256. Closing it leaves the next stream open. */
public final class Sha256Stream extends OutputStream {
    private final OutputStream next;
    private final MessageDigest digest;
    private long size;

    /** The length of some bytes, and their SHA-256 in hexadecimal. */
    public record Sum(long size, String sha256) {}

    public Sha256Stream() {
        this(OutputStream.nullOutputStream());
    }

    public Sha256Stream(OutputStream next) {
        this.next = next;
        digest = newDigest();
    }

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** Reads the stream to its end, and closes it. */
    public static Sum of(InputStream in) throws IOException {
        try (in) {
            Sha256Stream hashed = new Sha256Stream();
            in.transferTo(hashed);
            return hashed.finish();
        }
    }

    /** A stream that reads from {@code in}, and counts and hashes what is read. */
    public InputStream watch(InputStream in) {
        return new BlockInputStream() {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = in.read(bytes, offset, length);
                write(bytes, offset, Math.max(count, 0));
                return count;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        next.write(bytes, offset, length);
        digest.update(bytes, offset, length);
        size += length;
    }

    public long size() {
        return size;
    }

    /** Call it once, after the last write. */
    public Sum finish() {
        return new Sum(size, HexFormat.of().formatHex(digest.digest()));
    }
}
