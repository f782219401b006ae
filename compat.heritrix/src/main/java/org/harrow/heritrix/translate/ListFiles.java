package org.harrow.heritrix.translate;

import java.io.IOException;

/** The files of prefixes that a job file names, whose lines become part of its settings. */
@FunctionalInterface
public interface ListFiles {
    String read(String path) throws IOException;
}
