package org.harrow.api.spi;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.harrow.api.plugin.Body;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A file whose length is committed with the frontier, and which recovery cuts back to that length. Write to it only in
 * {@code Visit.onDone} effects. Any thread may call it; hold a lock of your own to keep several appends together.
 */
@ProviderType
public interface CommittedFile {
    /** Appends the bytes, and returns the offset at which they start. */
    long append(ByteBuffer bytes) throws IOException;

    /** Appends the body, and returns the offset at which it starts. */
    long append(Body body) throws IOException;

    long length();

    /** Lets readers of the file see what has been appended, committed or not. */
    void flush() throws IOException;

    /** Ends a file made by {@link JobArchive#create}: it gets its final name after the next commit. */
    void seal();
}
