package org.harrow.api.control;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** One of a launch's JSON Lines logs, open for looking up URLs. Its length hardly matters. For one thread. */
@ProviderType
public interface UrlLog extends Closeable {
    /** The logs that can be searched. */
    enum Kind {
        DONE("crawl.jsonl"),
        NOT_FOLLOWED("not-followed.jsonl");

        private final String fileName;

        Kind(String fileName) {
            this.fileName = fileName;
        }

        /** In the launch's folder {@code logs}. */
        public String fileName() {
            return fileName;
        }
    }

    /** The newest whole line whose {@code url} is exactly this. */
    Optional<String> lastLine(String url) throws IOException;
}
