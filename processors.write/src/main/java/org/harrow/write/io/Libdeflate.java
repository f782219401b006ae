package org.harrow.write.io;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;

/** The native codec, which is several times as fast as the JDK's but takes only whole buffers. */
public final class Libdeflate {
    private Libdeflate() {}

    /** Whether this platform has, and may load, the library. */
    public static boolean loads() {
        try (LibdeflateCompressor _ = new LibdeflateCompressor(1)) {
            return true;
        } catch (LinkageError _) {
            return false;
        }
    }
}
