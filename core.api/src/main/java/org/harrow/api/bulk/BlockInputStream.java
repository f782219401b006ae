package org.harrow.api.bulk;

import java.io.IOException;
import java.io.InputStream;
import org.osgi.annotation.versioning.ConsumerType;

/** A stream whose work is all in its read of many bytes. InputStream derives that from the read of one; this is the reverse. */
@ConsumerType
public abstract class BlockInputStream extends InputStream {
    /** Asked for at least one byte, it must not return 0. */
    @Override
    public abstract int read(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
}
