package org.harrow.write.io;

import java.io.IOException;

/** A consumer that may do I/O. */
@FunctionalInterface
public interface Sink<T> {
    void accept(T value) throws IOException;
}
