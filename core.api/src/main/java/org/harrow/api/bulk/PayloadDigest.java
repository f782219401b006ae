package org.harrow.api.bulk;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.harrow.api.plugin.Capture;

/** Computes a {@link Capture#payloadDigest()}. One thread at a time may use it. */
public final class PayloadDigest {
    private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

    private final MessageDigest sha1;

    public PayloadDigest() {
        try {
            sha1 = MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1", e);
        }
    }

    public void update(byte[] bytes, int offset, int length) {
        sha1.update(bytes, offset, length);
    }

    /** {@code sha1:} and the digest in Base32, as WARCs and crawl.log have it. */
    public String finish() {
        StringBuilder label = new StringBuilder(37).append("sha1:");
        int bits = 0;
        int pending = 0;
        for (byte next : sha1.digest()) {
            bits = bits << 8 | (next & 0xff);
            for (pending += 8; pending >= 5; pending -= 5) {
                label.append(BASE32.charAt(bits >> (pending - 5) & 31));
            }
        }
        return label.toString();
    }
}
