package org.harrow.launcher;

import java.util.logging.LogManager;

/** Libraries log to java.util.logging, directly or through SLF4J. The console belongs to the crawl's own messages. */
final class LibraryLogging {
    private LibraryLogging() {}

    /** Silences the libraries, unless the operator is debugging or has configured java.util.logging. */
    static void configure(boolean debug) {
        if (!debug && System.getProperty("java.util.logging.config.file") == null) {
            LogManager.getLogManager().reset();
        }
    }
}
